import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import {
  existsSync,
  linkSync,
  mkdirSync,
  readdirSync,
  realpathSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { makeCopy, type ScratchCopy, withCopy } from '../../src/copies/scratch-copy';
import { Scratch } from '../support/scratch';

const copiesLeft = () => readdirSync(tmpdir()).filter((name) => name.startsWith('misslog-copy-'));

describe('a scratch copy', () => {
  let [original, outside] = [] as unknown as [Scratch, Scratch];

  before(() => {
    outside = Scratch.folder({ 'tool.js': 'outside', 'shared/dep/index.js': 'shared' });
    original = Scratch.repository({
      '.gitignore': 'node_modules/\n.env\ndist\nenv311\n*.log\n',
      '.gitattributes': '* text=auto\n',
      'src/app.js': 'first\n',
      'gone.js': 'gone\n',
      'packages/ui/index.js': 'ui\n',
    });
    const { root } = original;
    outside.write({
      'python/lib/python3.12/site-packages/app.pth': `${root}/src\n/opt/other\n`,
      'python/lib/python3.12/site-packages/__editable___ui_finder.py': `MAPPING = {'ui': '${root}/packages/ui'}\n`,
    });
    original.write({ 'src/app.js': 'second\n', 'kept.log': 'kept\n' }).git('add', '--force', 'kept.log');
    original.commit().write({
      'src/app.js': 'third\r\n',
      'new.js': 'new\n',
      '.env': 'KEY=1',
      'dist/app.js': 'built',
      'node_modules/dep/index.js': 'dep',
      'node_modules/.cache/result': 'passed',
      'packages/ui/node_modules/inner/index.js': 'inner',
      'env311/pyvenv.cfg': 'home = /usr/bin\n',
      'env311/lib/python3.11/site-packages/app.pth': `${root}/src\n${root}2/src\n`,
    });
    original.write({ 'env311/bin/pytest': `#!${root}/env311/bin/python\n` }, 0o755);
    rmSync(original.path('gone.js'));
    linkSync(original.path('node_modules/dep/index.js'), original.path('node_modules/dep/twin.js'));
    symlinkSync(original.path('packages/ui'), original.path('node_modules/absolute'));
    symlinkSync('../packages/ui', original.path('node_modules/relative'));
    symlinkSync(original.path('packages/ui'), outside.path('global'));
    symlinkSync(outside.path('global'), original.path('node_modules/roundabout'));
    symlinkSync(path.relative(root, outside.path('tool.js')), original.path('tool.js'));
    symlinkSync(original.path('src/app.js'), original.path('app.js'));
    symlinkSync(outside.path('shared'), original.path('src/node_modules'));
  });

  describe('of the working tree', () => {
    let [made, copy] = [] as unknown as [ScratchCopy, Scratch];

    before(async () => {
      original.write({ '~/hooks/pre-commit': '#!/bin/sh\nexit 1\n' }, 0o755);
      const config = `[core]\nhooksPath = ${original.path('~/hooks')}\n[commit]\ngpgSign = true\n`;
      original.write({ '~/.gitconfig': config });
      Object.assign(process.env, {
        HOME: original.home,
        GIT_CONFIG_GLOBAL: original.path('~/.gitconfig'),
        GIT_INDEX_FILE: original.path('.git/index'),
        PATH: `${outside.path('python/bin')}:${process.env.PATH}`,
        VIRTUAL_ENV: original.path('env311'),
      });
      made = await makeCopy(original.project);
      copy = new Scratch(made.root);
      rmSync(original.path('~/.gitconfig'));
    });
    after(() => made.dispose());

    it('is one clean commit of the files as they are, tied to nothing', () => {
      assert.equal(copy.git('rev-list', '--all', '--count'), '1');
      assert.equal(copy.git('status', '--porcelain') + copy.git('remote'), '');
      assert.ok(!copy.has('.git/objects/info/alternates'));
      assert.deepEqual(copy.git('ls-files').split('\n'), [
        ...['.gitattributes', '.gitignore', 'app.js', 'kept.log', 'new.js'],
        ...['packages/ui/index.js', 'src/app.js', 'tool.js'],
      ]);
      assert.equal(copy.read('src/app.js'), 'third\r\n');
      assert.equal(original.git('diff', '--cached', '--name-only'), '');
    });

    it('has the dependencies, and no secret, build output or cache', () => {
      assert.equal(copy.read('packages/ui/node_modules/inner/index.js'), 'inner');
      assert.deepEqual(
        ['.env', 'dist', 'node_modules/.cache'].filter((file) => copy.has(file)),
        [],
      );
    });

    it('shares no file with the original', () => {
      for (const file of ['node_modules/dep/index.js', 'src/app.js', 'src/node_modules/dep/index.js'])
        assert.notEqual(statSync(copy.path(file)).ino, statSync(original.path(file)).ino, file);
      for (const link of ['absolute', 'relative', 'roundabout'])
        assert.equal(realpathSync(copy.path(`node_modules/${link}`)), copy.path('packages/ui'), link);
      assert.equal(realpathSync(copy.path('app.js')), copy.path('src/app.js'));
    });

    it("points a Python environment's paths and variables into the copy", () => {
      assert.equal(copy.read('env311/bin/pytest'), `#!${copy.root}/env311/bin/python\n`);
      assert.ok(statSync(copy.path('env311/bin/pytest')).mode & 0o100);
      const paths = copy.read('env311/lib/python3.11/site-packages/app.pth');
      assert.equal(paths, `${copy.root}/src\n${original.root}2/src\n`);
      assert.equal(made.env.VIRTUAL_ENV, copy.path('env311'));
      assert.deepEqual(made.env.PYTHONPATH?.split(':').sort(), [copy.path('packages'), copy.path('src')]);
      assert.ok('GIT_INDEX_FILE' in made.env && made.env.GIT_INDEX_FILE === undefined);
    });

    it('reads through a link that leaves the project, and never writes through it', async () => {
      assert.equal(copy.read('tool.js'), 'outside');
      made.write({ path: 'tool.js', content: 'mine' });
      assert.equal(outside.read('tool.js'), 'outside');
      assert.throws(() => made.write({ path: '../escape', content: '' }), /outside the scratch copy/);
      await made.reset();
    });

    it('tells what changed, committed or not, and goes back', async () => {
      copy.write({ 'src/app.js': 'fourth\n' }).commit().write({ 'more.js': 'more\n', 'dist/app.js': 'built' });
      rmSync(copy.path('new.js'));
      assert.deepEqual(await made.changes(), [
        { path: 'more.js', kind: 'create' },
        { path: 'new.js', kind: 'delete' },
        { path: 'src/app.js', kind: 'change' },
      ]);
      assert.match(await made.diff(), /^-third\r\n\+fourth$/m);
      await made.reset();
      assert.equal(await made.diff(), '');
      assert.equal(copy.read('src/app.js'), 'third\r\n');
      assert.deepEqual([copy.has('dist'), copy.has('node_modules/dep/index.js')], [false, true]);
    });

    it('does so after its .git was replaced, and brings that back', async () => {
      rmSync(copy.path('.git'), { recursive: true });
      copy.write({ 'more.js': 'more\n' }).git('init');
      assert.deepEqual(await made.changes(), [{ path: 'more.js', kind: 'create' }]);
      await made.reset();
      assert.deepEqual([copy.git('rev-parse', 'HEAD'), copy.git('status', '--porcelain')], [made.commit, '']);
    });
  });

  it('is made from a commit, with paths left out and laid over', async () => {
    const overlay = [{ path: 'AGENTS.md', content: 'Be brief.\n' }];
    const options = { commit: 'HEAD~', omit: (file: string) => file.startsWith('packages/'), overlay };
    await withCopy(original.project, options, async ({ root }) => {
      const copy = new Scratch(root);
      assert.equal(copy.git('ls-files'), '.gitattributes\n.gitignore\nAGENTS.md\ngone.js\nsrc/app.js');
      assert.deepEqual([copy.read('src/app.js'), copy.read('node_modules/dep/index.js')], ['first\n', 'dep']);
      assert.ok(!copy.has('packages'));
      await assert.rejects(makeCopy(original.project, { commit: 'nope' }), /Git knows no commit "nope"/);
    });
    assert.deepEqual(copiesLeft(), []);
  });

  it('sees an edit of the same size that is made at once, and a first file in a copy that had none', async () => {
    for (const [omit, kind] of [
      [() => false, 'change'],
      [() => true, 'create'],
    ] as const) {
      await withCopy(Scratch.repository({ a: '1' }).project, { omit }, async (copy) => {
        writeFileSync(path.join(copy.root, 'a'), '2');
        assert.deepEqual(await copy.changes(), [{ path: 'a', kind }]);
      });
    }
  });

  it("holds a submodule's files as its own", async () => {
    const parent = Scratch.repository();
    parent.git('-c', 'protocol.file.allow=always', 'submodule', 'add', Scratch.repository({ 'a.js': 'a' }).root, 'lib');
    parent.commit();
    for (const commit of [undefined, 'HEAD']) {
      const files = await withCopy(parent.project, { commit }, (copy) => copy.git(['ls-files']));
      assert.equal(files, '.gitmodules\nlib/a.js\n');
    }
  });

  it('is removed on cancel, and after a process that was killed', async () => {
    const cancel = new AbortController();
    const making = makeCopy(original.project, { signal: cancel.signal });
    const [own = ''] = copiesLeft();
    cancel.abort();
    await assert.rejects(making, { name: 'AbortError' });
    assert.deepEqual(copiesLeft(), []);

    const of = (pid: number) => path.join(tmpdir(), own.replace(`-${process.pid}-`, `-${pid}-`));
    const [dead, alive] = [of(spawnSync('git', ['--version']).pid), of(process.ppid)];
    for (const folder of [dead, alive]) mkdirSync(path.join(folder, 'app'), { recursive: true });
    await (await makeCopy(original.project, { dependencies: false })).dispose();
    assert.deepEqual([existsSync(dead), existsSync(alive)], [false, true]);
    rmSync(alive, { recursive: true });
  });
});
