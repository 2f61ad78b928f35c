import assert from 'node:assert/strict';
import { git, listFiles, withoutIgnored } from '../../src/project/git';
import { isLocal, planExclusions } from '../../src/project/local-files';
import { findProject } from '../../src/project/project';
import { changedFiles, readTree } from '../../src/project/tree';
import { Scratch } from '../support/scratch';

describe("the project's files", () => {
  const FILES = { '.gitignore': 'node_modules\n', 'a b.md': '', '資料/c.md': '', 'd.ts': '', 'node_modules/e.md': '' };

  for (const kind of ['repository', 'folder'] as const) {
    it(`are listed in a ${kind}`, async () => {
      const { project } = Scratch[kind](FILES).write({ 'new.md': '' });
      assert.deepEqual((await listFiles(project, ['**/*.md'])).sort(), ['a b.md', 'new.md', '資料/c.md']);
    });
  }

  it('can be kept out of git in one clone', async () => {
    const scratch = Scratch.repository();
    assert.equal(isLocal(scratch.project), false);
    for (const { path, after } of planExclusions(scratch.project, ['[id].md'])) scratch.write({ [path]: after ?? '' });
    assert.equal(isLocal(scratch.project), true);
    assert.deepEqual(await withoutIgnored(scratch.project, ['[id].md', 'i.md']), ['i.md']);
    assert.deepEqual(planExclusions(scratch.project, ['[id].md']), []);
  });

  it('count as changed when edited, committed or removed since, and not when dirty before', async () => {
    const scratch = Scratch.repository({ edited: '', removed: '', dirty: '', same: '' }).write({ dirty: 'before' });
    const from = await readTree(scratch.project);
    scratch.git('rm', '--quiet', 'removed');
    scratch.write({ committed: '' }).commit().write({ edited: 'after', 'new/a b': '' });
    const changed = await changedFiles(scratch.project, from, await readTree(scratch.project));
    assert.deepEqual(changed.sort(), ['committed', 'edited', 'new/a b', 'removed']);
  });

  it('are not shown to git in an untrusted folder', async () => {
    await assert.rejects(git(findProject(Scratch.repository().root, false), ['status']), /not trusted/);
  });
});
