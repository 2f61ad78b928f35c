import assert from 'node:assert/strict';
import { readFileSync, readlinkSync, statSync, symlinkSync, truncateSync } from 'node:fs';
import path from 'node:path';
import { changeFiles, rollBackKilled } from '../../src/project/apply-plan';
import { diffOf, type FileEdit, renameEdits } from '../../src/project/plan';
import { findProject, intentFile } from '../../src/project/project';
import { readLargeText, readText } from '../../src/project/text-file';
import { Scratch } from '../support/scratch';

const apply = (scratch: Scratch, ...edits: FileEdit[]) =>
  changeFiles(scratch.project, (applyPlan) => applyPlan({ title: 'Change', edits }));
const edit = (file: string, before: string | null, after: string | null): FileEdit => ({ path: file, before, after });
const modeOf = (file: string) => statSync(file).mode & 0o777;

describe('applying a plan', () => {
  it('creates, changes, moves and deletes, and leaves no emptied folder', async () => {
    const scratch = Scratch.folder({ a: 'old', 'from/deep/b': 'moved', empty: '' });
    const move = renameEdits('from/deep/b', 'to/b', 'moved');
    await apply(scratch, edit('a', 'old', 'new'), edit('empty', '', null), edit('~/c', null, 'home'), ...move);
    assert.deepEqual(
      ['a', 'to/b', '~/c'].map((file) => scratch.read(file)),
      ['new', 'moved', 'home'],
    );
    assert.deepEqual([scratch.has('from'), scratch.has('empty')], [false, false]);
  });

  const STALE = {
    edited: edit('b', 'older', 'new'),
    created: edit('b', null, 'new'),
    deleted: edit('c', 'old', 'new'),
  };
  for (const [change, stale] of Object.entries(STALE)) {
    it(`writes nothing when a file was ${change} since`, async () => {
      const scratch = Scratch.folder({ a: 'old', b: 'old' });
      await assert.rejects(apply(scratch, edit('a', 'old', 'new'), stale), /has changed since/);
      assert.deepEqual([scratch.read('a'), scratch.read('b'), scratch.has('c')], ['old', 'old', false]);
    });
  }

  it('takes back earlier files when a later one cannot be written', async () => {
    const scratch = Scratch.folder({ a: 'old', b: 'kept', plain: '' });
    const edits = [
      edit('a', 'old', 'new'),
      edit('b', 'kept', null),
      edit('new/c', null, 'c'),
      edit('plain/d', null, 'd'),
    ];
    await assert.rejects(apply(scratch, ...edits), /Nothing was changed/);
    assert.deepEqual([scratch.read('a'), scratch.read('b'), scratch.has('new')], ['old', 'kept', false]);
  });

  it('rolls back a killed run before the next change, sparing what was edited since', async () => {
    const scratch = Scratch.folder({ written: 'new', edited: 'by hand', unreached: 'old' });
    scratch.write({ '../outside': 'new' });
    const files = ['written', 'edited', 'unreached', '../outside'];
    const record = path.join(scratch.project.worktreeState, 'applying.json');
    scratch.write({ [record]: { version: 1, title: 'Killed', edits: files.map((file) => edit(file, 'old', 'new')) } });
    await apply(scratch);
    assert.deepEqual(
      files.map((file) => scratch.read(file)),
      ['old', 'by hand', 'old', 'new'],
    );
    assert.equal(scratch.has(record), false);
  });

  it('rolls back at a start, with the half-written copy, but not while a change is under way', async () => {
    const scratch = Scratch.folder({ a: 'new', '.misslog-staged.tmp': 'ne' });
    const { project } = scratch;
    await changeFiles(project, () => {
      scratch.write({ [intentFile(project)]: { version: 1, title: 'Killed', edits: [edit('a', 'old', 'new')] } });
      return rollBackKilled(project);
    });
    assert.equal(scratch.read('a'), 'new');
    await rollBackKilled(project);
    assert.deepEqual([scratch.read('a'), scratch.has('.misslog-staged.tmp')], ['old', false]);
  });

  it('goes on after a damaged note of intent', async () => {
    const scratch = Scratch.folder();
    await apply(scratch.write({ [intentFile(scratch.project)]: '{"version":1,"ti' }), edit('a', null, 'new'));
    assert.equal(scratch.read('a'), 'new');
  });

  it("writes outside, or in git's folder, only what is named in full", async () => {
    const scratch = Scratch.folder({ '.git': 'gitdir: store', 'store/HEAD': '' });
    for (const [file, refusal] of [
      ['../a', /leads outside/],
      ['store/hooks/a', /git's own folder/],
    ] as const) {
      await assert.rejects(apply(scratch, edit(file, null, 'new')), refusal);
      await apply(scratch, edit(scratch.path(file), null, 'new'));
      assert.equal(scratch.read(file), 'new');
    }
  });

  it('keeps modes, and sets the executable bit on request', async () => {
    const scratch = Scratch.folder()
      .write({ script: 'old' }, 0o750)
      .write({ secret: 'old' }, 0o600)
      .write({ hook: 'same' }, 0o644);
    const edits = [edit('script', 'old', 'new'), edit('secret', 'old', 'new')];
    await apply(scratch, ...edits, { ...edit('hook', 'same', 'same'), executable: true });
    assert.deepEqual(
      ['script', 'secret', 'hook'].map((file) => modeOf(scratch.path(file))),
      [0o750, 0o600, 0o755],
    );
  });

  it('keeps UTF-16, and refuses bytes that it would damage', async () => {
    const scratch = Scratch.folder({
      wide: Buffer.from('\uFEFFold', 'utf16le'),
      legacy: Buffer.from('café', 'latin1'),
    });
    await apply(scratch, edit('wide', '\uFEFFold', '\uFEFF新'));
    assert.deepEqual(readFileSync(scratch.path('wide')), Buffer.from('\uFEFF新', 'utf16le'));
    await assert.rejects(apply(scratch, edit('legacy', 'caf\uFFFD', 'new')), /not valid UTF-8/);
  });

  it('takes the executable bit away on request', async () => {
    const scratch = Scratch.folder().write({ hook: 'same' }, 0o755);
    await apply(scratch, { ...edit('hook', 'same', 'same'), executable: false });
    assert.equal(modeOf(scratch.path('hook')), 0o644);
  });

  it('keeps the root when its last file goes', async () => {
    const scratch = Scratch.folder({ a: 'old', '~/folder/b': 'old' });
    await apply(scratch, edit('a', 'old', null), edit('~/folder/b', 'old', null));
    assert.deepEqual([scratch.has('.'), scratch.has('~/folder')], [true, true]);
  });

  it('reads and writes no file of over 16 MB', async () => {
    const scratch = Scratch.folder({ large: '' });
    truncateSync(scratch.path('large'), 2 ** 24 + 1);
    await assert.rejects(apply(scratch, edit('large', '', null)), /Cannot read .*large: it is larger than 16 MB/);
    await assert.rejects(apply(scratch, edit('a', null, 'x'.repeat(2 ** 24 + 1))), /a would be larger than 16 MB/);
    await apply(scratch, edit('a', null, 'x'.repeat(2 ** 24)));
    assert.equal(readText(scratch.path('a'))?.length, 2 ** 24);
    assert.equal(readLargeText(scratch.path('large'))?.length, 2 ** 24 + 1);
  });

  it('writes in a worktree that lies inside its bare repository', async () => {
    const origin = Scratch.repository({ a: 'old' });
    origin.git('clone', '--quiet', '--bare', '.', '../bare.git');
    origin.git('-C', '../bare.git', 'worktree', 'add', '--quiet', 'main');
    const scratch = new Scratch(origin.path('../bare.git/main'));
    await apply(scratch, edit('a', 'old', 'new'));
    assert.equal(scratch.read('a'), 'new');
  });

  it('changes nothing in an untrusted folder', async () => {
    const untrusted = findProject(Scratch.folder().root, false);
    await assert.rejects(
      changeFiles(untrusted, () => assert.fail('The work started.')),
      /not trusted/,
    );
  });

  it('shows an edit as a unified diff', () => {
    assert.equal(diffOf(edit('a.md', null, 'new\n')), '--- /dev/null\n+++ b/a.md\n@@ -0,0 +1,1 @@\n+new\n');
  });
});

describe('a plan that meets a symlink', () => {
  function linked(target: string): Scratch {
    const scratch = Scratch.folder({ 'AGENTS.md': 'old', '../outside/file': 'old', '.git/config': 'old' });
    symlinkSync(scratch.path('AGENTS.md'), scratch.path('../outside/back'));
    symlinkSync(target, scratch.path('link'));
    return scratch;
  }

  it('writes through it', async () => {
    const scratch = linked('AGENTS.md');
    await apply(scratch, edit('link', 'old', 'new'));
    assert.deepEqual([readlinkSync(scratch.path('link')), scratch.read('AGENTS.md')], ['AGENTS.md', 'new']);
  });

  it('takes one text for both names, and a new text beside the deletion of the link', async () => {
    const scratch = linked('AGENTS.md');
    await apply(scratch, edit('link', 'old', 'new'), edit('AGENTS.md', 'old', 'new'));
    await apply(scratch, edit('link', 'new', null), edit('AGENTS.md', 'new', 'newer'));
    assert.deepEqual([scratch.has('link'), scratch.read('AGENTS.md')], [false, 'newer']);
  });

  it("follows the person's own, from their home to their dotfiles", async () => {
    const scratch = linked('AGENTS.md');
    symlinkSync(scratch.path('../outside/file'), scratch.path('~/rules.md'));
    await apply(scratch, edit('~/rules.md', 'old', 'new'));
    assert.equal(scratch.read('../outside/file'), 'new');
  });

  it("does not follow the repository's out, even where the link is named in full", async () => {
    const scratch = linked('../outside/file');
    await assert.rejects(apply(scratch, edit(scratch.path('link'), 'old', 'new')), /leads outside/);
  });

  const REFUSED: Record<string, [target: string, edits: FileEdit[], message: RegExp]> = {
    'a file outside': ['../outside/file', [edit('link', 'old', 'new')], /leads outside/],
    'a folder outside': ['../outside', [edit('link/new', null, 'new')], /leads outside/],
    'a path that climbs out': ['AGENTS.md', [edit('../outside/new', null, 'new')], /leads outside/],
    'a way back in from outside': ['../outside', [edit('link/back', 'old', null)], /leads outside/],
    "a file of git's": ['.git/config', [edit('link', 'old', 'new')], /git's own folder/],
    "a folder of git's": ['.git', [edit('link/hooks/pre-commit', null, 'new')], /git's own folder/],
    "a path into git's folder": ['AGENTS.md', [edit('docs/../.git/config', 'old', 'new')], /git's own folder/],
    "another spelling of git's folder": ['AGENTS.md', [edit('sub/.GIT./a.md', null, 'new')], /git's own folder/],
    'a folder that is missing outside': ['../outside/new', [edit('link/new', null, 'new')], /Nothing was changed/],
    'a missing file': ['../outside/new', [edit('link', null, 'new')], /does not exist/],
    'a loop': ['link', [edit('link', null, 'new')], /form a loop/],
    'two texts for one file': ['AGENTS.md', [edit('link', 'old', 'a'), edit('AGENTS.md', 'old', 'b')], /are one file/],
  };
  for (const [cause, [target, edits, message]] of Object.entries(REFUSED)) {
    it(`refuses ${cause}`, async () => {
      const scratch = linked(target);
      await assert.rejects(apply(scratch, ...edits), message);
      assert.equal(readlinkSync(scratch.path('link')), target);
      assert.deepEqual([scratch.read('AGENTS.md'), scratch.read('../outside/file')], ['old', 'old']);
      assert.deepEqual([scratch.has('../outside/new'), scratch.read('.git/config')], [false, 'old']);
    });
  }
});
