import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import path from 'node:path';
import { isInside } from '../../src/project/paths';
import { CONFIG_PATH, findProject, requireRepository } from '../../src/project/project';
import { Scratch } from '../support/scratch';

describe('finding the project', () => {
  it('climbs from a subfolder, also through a symlink', () => {
    const scratch = Scratch.repository({ 'src/deep/a': '' });
    symlinkSync(scratch.path('src/deep'), scratch.path('../link'));
    const [gitDir, state] = [scratch.path('.git'), scratch.path('.git/misslog')];
    for (const start of ['.', 'src/deep', '../link']) {
      const expected = { root: scratch.root, gitDir, cloneState: state, worktreeState: state, trusted: true };
      assert.deepEqual(findProject(scratch.path(start)), expected);
    }
  });

  it("gives a worktree the clone's history and a state of its own", () => {
    const scratch = Scratch.repository({ 'src/a': '' });
    scratch.git('worktree', 'add', '--quiet', '../second');
    assert.deepEqual(findProject(scratch.path('../second/src')), {
      ...scratch.project,
      root: scratch.path('../second'),
      worktreeState: scratch.path('.git/worktrees/second/misslog'),
    });
  });

  it('follows a relative pointer, as a submodule has, and passes over a .git that is no repository', () => {
    const scratch = Scratch.repository().write({
      '.git/modules/lib/HEAD': '',
      'lib/.git': 'gitdir: ../.git/modules/lib\r\n',
      'other/.git/stray': '',
    });
    assert.equal(findProject(scratch.path('lib')).gitDir, scratch.path('.git/modules/lib'));
    assert.equal(findProject(scratch.path('other')).root, scratch.root);
  });

  it('without git, climbs to the config and keeps its state in the home', () => {
    const scratch = Scratch.folder({ [CONFIG_PATH]: {}, 'src/a': '' });
    const project = findProject(scratch.path('src'));
    assert.equal(project.root, scratch.root);
    assert.ok(isInside(path.join(scratch.home, '.misslog'), project.cloneState));
    assert.notEqual(project.cloneState, Scratch.folder().project.cloneState);
    assert.throws(() => requireRepository(project, 'Checking'), /Checking needs a git repository/);
  });
});
