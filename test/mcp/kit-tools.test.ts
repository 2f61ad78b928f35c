import assert from 'node:assert/strict';
import { claudeFile } from '../memories/stores';
import { serveEmbeddings } from '../support/embedding-server';
import { kiroRuns } from '../support/hooks';
import { loopRepository, runFix } from '../support/loops';
import { closeServers, Served } from '../support/mcp-client';
import { Scratch } from '../support/scratch';
import { SEED, SEED_GUARD, setUpRepository } from '../support/set-up';

type Rows = Record<string, Record<string, unknown>[]>;

const column = (rows: Rows[string] | undefined, key: string) => rows?.map((row) => row[key]);

const MEMORY = {
  '.misslog/memory/lessons/ports.md': '# The database port is busy\nConnect with password=hunter22\n',
  '.misslog/memory/quarantine/guess.md': '# WITHHELD database\n',
  '.github/harness/memory/lessons/clock.lesson.md': '---\nsummary: Freeze the clock\n---\nTests drift.\n',
  '.github/harness/memory/briefs/rooms.md': '# Brief: Rooms - superseded\nOne database for each floor.\n',
  '.github/harness/memory/quarantine/hunch.md': '# WITHHELD database\n',
};

describe("harness-kit's tools", () => {
  afterEach(closeServers);

  it('answer from the import graph, by node id or by path', async () => {
    const layers = ['rules', 'api'].map((name) => ({ name, paths: [`src/${name}/**`] }));
    const served = await Served.in(
      Scratch.repository({
        '.misslog/config.json': { version: 1, guards: { layers: { kind: 'layers', layers } } },
        'src/rules/time.ts': '',
        'src/rules/book.ts': "import './time';\n",
        'src/api/list.ts': "import '../rules/time';\n",
        'src/api/post.ts': "import '../rules/book';\n",
      }),
    );
    const ask = (name: string, input = {}) => served.json<Rows>(name, input);
    const [time, book, list, post] = ['rules/time', 'rules/book', 'api/list', 'api/post'].map(
      (name) => `src/${name}.ts`,
    );
    assert.equal((await served.json('graph-status')).isFresh, true);
    const near = await ask('graph-neighbors', { nodeId: `file:${post}`, depth: 2, type: 'imports' });
    assert.deepEqual(column(near.imports, 'file'), [book, time]);
    assert.deepEqual(column((await ask('graph-dependents', { filePath: time })).dependents, 'file')?.sort(), [
      list,
      book,
    ]);
    assert.deepEqual(column((await ask('graph-path', { srcId: `file:${post}`, dstId: time })).steps, 'file'), [
      post,
      book,
      time,
    ]);
    assert.deepEqual(column((await ask('graph-layers')).layers, 'name'), ['rules', 'api']);
    assert.deepEqual((await ask('graph-layer', { name: 'api' })).files, [list, post]);
    assert.deepEqual(column((await ask('graph-hubs', { top: 1, type: 'file' })).hubs, 'file'), [time]);
  });

  it('list, read and search memory, with secrets masked and nothing from quarantine', async () => {
    const scratch = Scratch.repository(MEMORY);
    const served = await Served.in(scratch.write({ [claudeFile(scratch, 'tabs.md')]: 'The user likes tabs.\n' }));
    const names = async (scope: string) =>
      column((await served.json<Rows>('memory-list', { scope })).entries, 'name')?.sort();
    assert.deepEqual([await names('lessons'), await names('briefs')], [['clock.lesson', 'ports'], ['rooms']]);
    assert.match(await served.text('memory-list'), /"superseded".*"agent":"claude"/);
    assert.match(await served.text('memory-read', { name: 'clock' }), /Tests drift/);
    assert.match(await served.text('memory-read', { name: 'ports' }), /password=\[secret\]/);
    assert.match(await served.error('memory-read', { name: 'port' }), /Did you mean ports/);
    await served.error('memory-read', { name: 'ports', scope: 'briefs' });
    for (const name of ['guess', '../quarantine/guess', '.github/harness/memory/quarantine/hunch.md'])
      await served.error('memory-read', { name });

    const [memory] = (await served.json<Rows>('memory-search', { query: 'tabs' })).results ?? [];
    assert.match(await served.text('memory-read', { name: memory?.name }), /likes tabs/);
    for (const name of ['memory-search', 'vector-search']) {
      const text = await served.text(name, { query: 'database' });
      assert.deepEqual(column((JSON.parse(text) as Rows).results, 'name')?.sort(), ['ports', 'rooms']);
      assert.doesNotMatch(text, /hunter22/);
    }
    assert.match(await served.text('vector-search', { query: 'database' }), /"by":"text".*No embedding model/);
    assert.match(await served.error('vector-index', {}), /No embedding model/);
  });

  it("embed on the person's own server, and on no other", async () => {
    const [own, other] = await Promise.all([serveEmbeddings(), serveEmbeddings()]);
    try {
      const env = { OLLAMA_HOST: own.url, LMSTUDIO_HOST: own.url };
      const served = await Served.in(Scratch.repository(MEMORY), { env });
      assert.match(
        await served.error('vector-index', { model: 'tiny', host: other.url }),
        /Nothing was sent.*OLLAMA_HOST/,
      );
      assert.match(await served.error('vector-index', { model: 'tiny:cloud' }), /Only the user/);
      assert.deepEqual([own.texts, other.texts], [[], []]);

      const index = async (input: object) => (await served.json('vector-index', input)).embedded;
      assert.equal(await index({ provider: 'ollama', model: 'tiny', host: own.url, scope: 'lessons' }), 2);
      assert.deepEqual([await index({}), await index({}), await index({ force: true })], [1, 0, 3]);
      assert.equal((await served.json('vector-status')).indexed, 3);
      const found = await served.json<Rows>('vector-search', {
        query: 'postgres',
        scope: 'lessons,briefs',
        minScore: 0.5,
      });
      assert.deepEqual([found.by, column(found.results, 'name')?.sort()], ['meaning', ['ports', 'rooms']]);
      assert.doesNotMatch(own.texts.join(), /hunter22|WITHHELD/);
    } finally {
      for (const server of [own, other]) server.close();
    }
  });

  it('list the loops and flows with their latest runs, a broken one with its problem', async () => {
    const fix = { kind: 'convergence', maxIterations: 4, checks: [{ name: 'build', run: 'touch ran' }] };
    const scratch = loopRepository(
      {},
      {
        '.misslog/loops/broken.json': '{',
        '.github/harness/loops/build-fix.json': fix,
        '.github/harness/loops/_template.json': fix,
      },
    );
    await runFix(scratch, 'echo good > value');
    const served = await Served.in(scratch);
    const { loops = [] } = await served.json<Rows>('harness-loops');
    const called = (name: string) => loops.find((loop) => loop.name === name);
    assert.match(String(called('broken')?.problem), /broken\.json:1: This is not valid JSON/);
    const place = { name: 'build-fix', origin: 'kit', path: '.github/harness/loops/build-fix.json' };
    assert.deepEqual(called('build-fix'), { ...fix, ...place, description: '', checks: ['build'] });
    assert.match(JSON.stringify(called('fix')?.latestRuns), /"state":"converged".*"rounds":2/);
    assert.match(JSON.stringify(called('change')?.steps), /"id":"architect",[^}]*"checkpoint":true/);
    assert.ok(!called('_template') && !scratch.has('ran'));

    const report = await served.json<Rows>('harness-report');
    assert.deepEqual([report.loops, report.evals], [[{ name: 'fix', tries: 1, converged: 1, medianRounds: 2 }], []]);
  });

  it('report hits and repeated misses', async () => {
    const scratch = await setUpRepository({ guards: { seed: SEED_GUARD } });
    await kiroRuns(scratch, `rm ${SEED}`);
    for (const args of [['Guessed a port'], ['Was wordy'], ['--again', '2']]) await scratch.json('log', ...args);
    const { repeatedMisses, items } = await (await Served.in(scratch)).json<Rows>('harness-report');
    assert.deepEqual(
      [column(repeatedMisses, 'what'), items?.find(({ id }) => id === 'seed')?.hits],
      [['Was wordy'], 1],
    );
    assert.equal(items?.find(({ id }) => id === 'seed')?.verdict, 'in-use');
  });
});
