import assert from 'node:assert/strict';
import { readdirSync, utimesSync } from 'node:fs';
import { logMiss } from '../../src/misses/log-miss';
import { type Found, Search } from '../../src/search/search';
import { type EmbeddingServer, serveEmbeddings } from '../support/embedding-server';
import { failsWith } from '../support/fails-with';
import { Scratch } from '../support/scratch';

const MEMORY = '.misslog/memory';
const TOKEN = `ghp_${'a1B2c3D4e5F6'.repeat(3)}`;
const titles = ({ results }: Found) => results.map(({ title }) => title);

async function project(): Promise<Scratch> {
  const scratch = Scratch.repository({
    [`${MEMORY}/lessons/a.md`]: `# Deploy on Mondays\n\nPush with ${TOKEN}.\n`,
    [`${MEMORY}/briefs/b.md`]: '# Billing\n\nEach invoice is sent after a deploy.\n',
    [`${MEMORY}/quarantine/c.md`]: '# Deploy unchecked\n',
  });
  await logMiss(scratch.project, 'docs/failure-log.md', { what: 'Dropped the database', request: 'Deploy it' });
  return scratch;
}

describe('search', () => {
  it('covers lessons, briefs and misses by scope, and nothing in quarantine', async () => {
    const search = new Search((await project()).project);
    const kinds = async (scope?: 'memories' | 'lessons' | 'briefs' | 'misses') =>
      (await search.find('deploy', { scope })).results.map(({ kind }) => kind).sort();
    assert.deepEqual(await kinds(), ['brief', 'lesson', 'miss']);
    assert.deepEqual(await kinds('memories'), ['brief', 'lesson']);
    assert.deepEqual(
      [await kinds('lessons'), await kinds('briefs'), await kinds('misses')],
      [['lesson'], ['brief'], ['miss']],
    );
    assert.deepEqual(titles(await search.find('deploy', { limit: 1 })), ['Deploy on Mondays']);
    assert.deepEqual(titles(await search.find('deploy', { minScore: 1 })), ['Deploy on Mondays']);
    await failsWith(search.find(' '), 'Say what to search for.');
  });

  it("gives a miss's row, and sees a change between two calls", async () => {
    const scratch = await project();
    const search = new Search(scratch.project);
    const { id, path = '', line = 0 } = (await search.find('dropped')).results[0] ?? assert.fail();
    assert.equal(id, 'miss-1');
    assert.match(scratch.read(path).split('\n')[line - 1] ?? '', /Dropped the database/);
    scratch.edit(path, (text) => text.replace('Dropped', 'Emptied'));
    assert.deepEqual(titles(await search.find('dropped')), []);
  });

  it('masks secrets where it is asked to', async () => {
    const found = await new Search((await project()).project).find('push', { masksSecrets: true });
    assert.equal(found.results[0]?.snippet, 'Push with [secret].');
    assert.ok(!JSON.stringify(found).includes(TOKEN));
  });

  it('says what it could not read', async () => {
    const { note } = await new Search(Scratch.repository({ 'docs/failure-log.md/x': '' }).project).find('x');
    assert.match(note ?? '', /^Not everything could be searched\. Cannot read .*failure-log\.md/);
  });
});

describe('search by meaning', () => {
  let server: EmbeddingServer;
  let scratch: Scratch;
  const search = (model = 'ollama:topics') => new Search(scratch.project, model);
  const cached = () =>
    readdirSync(scratch.path('.git/misslog/vectors'), { recursive: true, encoding: 'utf8' })
      .filter((file) => file.length > 64)
      .map((file) => `.git/misslog/vectors/${file}`);

  beforeEach(async () => {
    [server, scratch] = await Promise.all([serveEmbeddings(), project()]);
    process.env.OLLAMA_HOST = process.env.LMSTUDIO_HOST = server.url;
  });
  afterEach(() => server.close());

  for (const model of ['ollama:topics', 'lmstudio:topics']) {
    it(`finds other words for the same thing with ${model}, and sends no secret and nothing in quarantine`, async () => {
      const found = await search(model).find(`payment ${TOKEN}`);
      assert.deepEqual([found.by, titles(found)], ['meaning', ['Billing']]);
      assert.equal(server.texts.length, 4);
      assert.doesNotMatch(server.texts.join(), /ghp_|unchecked/);
    });
  }

  it('sends a text once for each model, wherever its file moves', async () => {
    const embedded = async (model?: string, force?: boolean) => (await search(model).indexVectors({ force })).embedded;
    assert.deepEqual(await search().vectorStatus(), {
      model: 'ollama:topics',
      destination: `Ollama at ${new URL(server.url).host}`,
      total: 3,
      indexed: 0,
    });
    assert.equal(await embedded(), 3);
    scratch.git('mv', `${MEMORY}/lessons/a.md`, `${MEMORY}/lessons/moved.md`);
    scratch.edit(`${MEMORY}/briefs/b.md`, (text) => `${text}More.\n`);
    assert.equal(await embedded(), 1);
    await search().find('payment');
    assert.equal(server.texts.length, 3 + 1 + 1);
    assert.deepEqual([await embedded('ollama:other'), await embedded(undefined, true)], [3, 3]);
  });

  it('finds a passage at the end of a long text', async () => {
    scratch.write({
      [`${MEMORY}/briefs/long.md`]: `# Long\n${'We deploy. '.repeat(400)}${'Filler. '.repeat(150)}A payment.`,
    });
    assert.equal(titles(await search().find('invoice'))[0], 'Long');
    assert.ok(server.texts.every(({ length }) => length < 1300));
  });

  it('mends a damaged cache, and one from a model of another size', async () => {
    await search().indexVectors();
    const [first = '', second = ''] = cached();
    scratch.write({ [first]: 'torn', [second]: Buffer.from(Float32Array.of(1, 1).buffer) });
    assert.deepEqual(titles(await search().find('payment')), ['Billing']);
    assert.equal(server.texts.length, 3 + 1 + 2);
  });

  it('drops old vectors of texts that are gone', async () => {
    await search().indexVectors();
    for (const file of cached()) utimesSync(scratch.path(file), 1, 1);
    scratch.git('rm', `${MEMORY}/briefs/b.md`);
    await search().indexVectors();
    assert.equal(cached().length, 2);
  });

  it('falls back to text and says why', async () => {
    const noteOf = async (own: Search) => {
      const found = await own.find('invoice', { by: 'meaning' });
      assert.deepEqual([found.by, titles(found)], ['text', ['Billing']]);
      return found.note ?? '';
    };
    assert.match(await noteOf(search('')), /^Searched by text instead\. No embedding model is set/);
    assert.match(await noteOf(search('nomic')), /must be ollama:NAME or lmstudio:NAME/);
    assert.match(await noteOf(new Search({ ...scratch.project, trusted: false }, 'ollama:topics')), /not trusted/);
    assert.deepEqual(server.texts, []);
    assert.match(await noteOf(search('ollama:mute')), /did not give one vector for each text/);
    server.close();
    assert.match(await noteOf(search()), /Ollama is not running at/);
    await failsWith(search().indexVectors(), /Ollama is not running at/);
  });

  it("takes the model from the person's environment, and never from the repository", async () => {
    const llm = { provider: 'ollama', embedModel: 'topics', ollama: { host: server.url } };
    scratch.write({ 'harness.config.json': { llm }, '.env': 'MISSLOG_EMBED_MODEL=ollama:topics\n' });
    assert.equal((await search('').find('payment')).by, 'text');
    process.env.MISSLOG_EMBED_MODEL = 'ollama:topics';
    assert.equal((await search('').find('payment', { by: 'text' })).by, 'text');
    assert.deepEqual(server.texts, []);
    assert.equal((await search('').find('payment')).by, 'meaning');
  });

  it('ends when it is cancelled, without falling back', async () => {
    await assert.rejects(search().find('payment', { signal: AbortSignal.abort() }), { name: 'AbortError' });
  });
});
