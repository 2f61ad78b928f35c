import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { sha256 } from '../../src/project/sha256';
import { embedderFor } from '../../src/runners/embedder';
import { localRunner, localRunners } from '../../src/runners/local-server';
import { ollama } from '../../src/runners/ollama';
import { failsWith } from '../support/fails-with';
import { EMBEDDING_CASES, OLLAMA_CASES, RECORDING, type Recording } from '../support/ollama-recording';
import { Scratch } from '../support/scratch';
import { serve } from '../support/scripted-model';

const { version, exchanges } = JSON.parse(readFileSync(RECORDING, 'utf8')) as Recording;

/** The answer, or the message of the failure. */
const EXPECTED: Record<keyof typeof OLLAMA_CASES, string | RegExp> = {
  'an answer': '{"route":"check"}',
  'a prompt beyond the default context': '{"route":"check"}',
  "a prompt beyond the model's context": /^short \(Ollama\) failed: the input length exceeds the context length\.$/,
  'a schema with long bounds': '{}',
  'an answer that does not end': /^tiny \(Ollama\) ran out of room before it had finished its answer\.$/,
  'an unknown model': /^Ollama has no model "absent", so run "ollama pull absent" first\.$/,
  'a name that no model can have': /failed: invalid model name\.$/,
  'a broken schema': /failed: invalid JSON schema in format\.$/,
  'a model that does not load': /^broken \(Ollama\) failed: .*error loading model.*$/,
};

describe(`the recorded replies of ${version}`, () => {
  async function replaying<Value>(title: string, work: () => Promise<Value>): Promise<Value> {
    const own = Object.entries(exchanges).flatMap(([key, exchange]) => (key.split(' #')[0] === title ? exchange : []));
    const server = await serve(({ url }, body, response) => {
      const same = own.find(({ path, digest }) => url === path && sha256(body) === digest);
      if (same) response.writeHead(same.status).end(same.reply);
      else response.end('{"error": "The request has changed. Run scripts/record-ollama/record.ts again."}');
    });
    process.env.OLLAMA_HOST = server.url;
    return work().finally(() => server.close());
  }

  it('list its models', async () => {
    const runners = await replaying('the list', () => localRunners(ollama));
    assert.deepEqual(runners.map(({ id }) => id).sort(), [
      'ollama:broken:latest',
      'ollama:short:latest',
      'ollama:tiny:latest',
    ]);
  });

  for (const [title, [name, question]] of Object.entries(OLLAMA_CASES)) {
    it(`are understood for ${title}`, async () => {
      const expected = EXPECTED[title as keyof typeof EXPECTED];
      const asking = replaying(title, () => localRunner(ollama, { name }).ask(question));
      if (typeof expected === 'string') assert.equal(await asking, expected);
      else await failsWith(asking, expected);
    });
  }

  const embedding = (title: keyof typeof EMBEDDING_CASES) => {
    const [name, texts] = EMBEDDING_CASES[title];
    return replaying(title, () => embedderFor(Scratch.folder().project, `ollama:${name}`).embed(texts));
  };

  it('give vectors in the order of the texts', async () => {
    const [first = [], ...others] = (await embedding('vectors of three texts')).map((vector) => [...vector]);
    const nearness = others.map((other) => other.reduce((sum, value, index) => sum + value * (first[index] ?? 0), 0));
    assert.deepEqual(
      nearness.map((each) => each.toFixed(2)),
      ['0.00', '1.00'],
    );
  });

  it('give a vector for a text that the server refuses as too long', async () => {
    assert.equal((await embedding("vectors with a text beyond the model's context")).length, 2);
  });

  it('say why a model gives no vectors', async () => {
    await failsWith(embedding('vectors from an unknown model'), /so run "ollama pull absent" first/);
  });
});
