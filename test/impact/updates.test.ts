import assert from 'node:assert/strict';
import fs, { renameSync, rmSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { mock } from 'node:test';
import fc from 'fast-check';
import { KnowledgeGraph } from '../../src/impact/knowledge-graph';
import { cacheFile } from '../../src/impact/snapshot';
import { relativePath } from '../../src/project/paths';
import { type Files, Scratch } from '../support/scratch';
import { namesOf, SHOP } from './graphs';

const aliasTo = (folder: string) => ({ compilerOptions: { paths: { '@/*': [`./${folder}/*`] } } });

/** The project's files that a new process would open to update the graph. */
async function filesOpened(scratch: Scratch): Promise<string[]> {
  const graph = new KnowledgeGraph(scratch.project);
  const spy = mock.method(fs, 'readFileSync');
  syncBuiltinESMExports();
  await graph.update().finally(() => {
    spy.mock.restore();
    syncBuiltinESMExports();
  });
  const files = spy.mock.calls.map(({ arguments: [file] }) => relativePath(scratch.root, String(file)));
  return files.filter((file) => !file.startsWith('.'));
}

/** Asks a new graph, which starts from the cache. */
async function importsOf({ project }: Scratch, file: string): Promise<string[] | undefined> {
  return namesOf((await new KnowledgeGraph(project).neighbours(file)).imports);
}

describe('updating the knowledge graph', () => {
  it('opens only the file that changed or is new', async () => {
    const scratch = Scratch.repository({ ...SHOP, 'tsconfig.json': aliasTo('src'), 'package.json': {} });
    assert.equal((await filesOpened(scratch)).length, Object.keys(SHOP).length + 2);
    assert.deepEqual(await filesOpened(scratch), []);
    scratch.write({ 'src/index.ts': "import '@/money';\n" });
    assert.deepEqual(await filesOpened(scratch), ['src/index.ts']);
    scratch.write({ 'src/new.ts': "import '@/cart';\n" });
    assert.deepEqual(await filesOpened(scratch), ['src/new.ts']);
    assert.deepEqual(await importsOf(scratch, 'src/index.ts'), ['src/money.ts']);
  });

  it('follows a new, renamed and deleted file from one that did not change', async () => {
    const scratch = Scratch.repository({ 'a.ts': "import './b';\n" });
    assert.deepEqual(await importsOf(scratch, 'a.ts'), []);
    assert.deepEqual(await importsOf(scratch.write({ 'b/index.ts': '' }).commit(), 'a.ts'), ['b/index.ts']);
    renameSync(scratch.path('b/index.ts'), scratch.path('b.js'));
    assert.deepEqual(await importsOf(scratch, 'a.ts'), ['b.js']);
    rmSync(scratch.path('b.js'));
    assert.deepEqual(await importsOf(scratch, 'a.ts'), []);
  });

  const scripts = { 'one/x.ts': '', 'two/x.ts': '', 'a.ts': "import '@/x';\nimport '#x';\n" };
  const manifests: [string, Files, (folder: string) => object | string][] = [
    ['tsconfig.json', scripts, aliasTo],
    ['package.json', scripts, (folder) => ({ imports: { '#x': `./${folder}/x.ts` } })],
    [
      'tsconfig.made.json',
      { ...scripts, '.gitignore': '*.made.json', 'tsconfig.json': { extends: './tsconfig.made.json' } },
      aliasTo,
    ],
  ];
  for (const [manifest, files, leadingTo] of manifests) {
    it(`follows a new and a changed ${manifest}`, async () => {
      const scratch = Scratch.repository(files);
      assert.deepEqual(await importsOf(scratch, 'a.ts'), []);
      for (const folder of ['one', 'two']) {
        assert.deepEqual(await importsOf(scratch.write({ [manifest]: leadingTo(folder) }), 'a.ts'), [`${folder}/x.ts`]);
      }
    });
  }

  it('follows a changed go.mod', async () => {
    const scratch = Scratch.repository({
      'go.mod': 'module old\n',
      'a.go': 'package a\nimport "new/b"\n',
      'b/b.go': '',
    });
    assert.deepEqual(await importsOf(scratch, 'a.go'), []);
    assert.deepEqual(await importsOf(scratch.write({ 'go.mod': 'module new\n' }), 'a.go'), ['b/b.go']);
  });

  it('answers after any changes as one that is built afresh does', async () => {
    const paths = ['a.ts', 'b.ts', 'b.js', 'b/index.ts', 'one/b.ts', 'two/b.ts', 'tsconfig.json'];
    const texts = [null, "import './b';", "import '@/b'; import '../a';", aliasTo('one'), aliasTo('two')];
    const changes = fc.array(fc.tuple(fc.constantFrom(...paths), fc.constantFrom(...texts)), { minLength: 10 });
    const everything = async (graph: KnowledgeGraph) =>
      Promise.all((await graph.files()).map((file) => graph.neighbours(file)));
    const property = fc.asyncProperty(changes, async (steps) => {
      const scratch = Scratch.folder();
      const kept = new KnowledgeGraph(scratch.project);
      for (const [file, text] of steps) {
        if (text === null) rmSync(scratch.path(file), { force: true });
        else scratch.write({ [file]: text });
        await kept.update();
        const fresh = new KnowledgeGraph({ ...scratch.project, worktreeState: scratch.path('none'), trusted: false });
        assert.deepEqual(await everything(kept), await everything(fresh));
      }
    });
    await fc.assert(property, { seed: 1, numRuns: 15 });
  });

  it('tells whether it is fresh without updating', async () => {
    const scratch = Scratch.repository({ ...SHOP, 'src/index.ts': "import './api';\nimport './gone';\n" });
    const graph = new KnowledgeGraph(scratch.project);
    const standing = async () => {
      const { files, imports, unresolved, isFresh, changed } = await graph.status();
      return [files, imports, unresolved, isFresh, changed];
    };
    assert.deepEqual(await standing(), [null, null, null, false, 6]);
    await graph.update();
    assert.deepEqual(await standing(), [6, 5, 1, true, 0]);
    rmSync(scratch.write({ 'src/gone.ts': '', 'src/money.ts': '' }).path('test/cart.test.ts'));
    assert.deepEqual(await standing(), [6, 5, 1, false, 3]);
    await new KnowledgeGraph(scratch.project).update();
    await graph.update();
    assert.deepEqual(await standing(), [6, 5, 0, true, 0]);
  });

  it('builds again from a cache that is damaged or newer', async () => {
    const scratch = Scratch.repository(SHOP);
    for (const damaged of ['{"vers', '{"version":999}', '[]']) {
      scratch.write({ [cacheFile(scratch.project)]: damaged });
      assert.deepEqual(await importsOf(scratch, 'src/cart.ts'), ['src/money.ts']);
      assert.deepEqual(await filesOpened(scratch), []);
    }
  });

  it('writes nothing in an untrusted project', async () => {
    const scratch = Scratch.repository(SHOP);
    const graph = new KnowledgeGraph({ ...scratch.project, trusted: false });
    assert.deepEqual(namesOf((await graph.dependents('src/money.ts')).dependents), ['src/cart.ts']);
    assert.ok(!scratch.has(scratch.project.worktreeState));
  });

  it('can be cancelled, goes on from there, and shares the work of updates that overlap', async () => {
    const graph = new KnowledgeGraph(Scratch.repository(SHOP).project);
    const [control, read] = [new AbortController(), [] as string[]];
    const cancelled = graph.update({
      signal: control.signal,
      onProgress({ file }) {
        if (read.push(file) === 2) control.abort(new Error('Cancelled.'));
      },
    });
    await assert.rejects(cancelled, /Cancelled/);
    assert.equal(read.length, 2);
    await Promise.all([1, 2].map(() => graph.update({ onProgress: ({ file }) => read.push(file) })));
    assert.deepEqual(read, Object.keys(SHOP).sort());
  });
});
