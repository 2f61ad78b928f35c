import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { sha256 } from '../../src/project/sha256';
import { localRunner, localRunners } from '../../src/runners/local-server';
import { ollama } from '../../src/runners/ollama';
import { failsWith } from '../support/fails-with';
import { OLLAMA_CASES, RECORDING, type Recording } from '../support/ollama-recording';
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
    const { path, digest, status, reply } = exchanges[title] ?? assert.fail(`"${title}" is not recorded.`);
    const server = await serve(({ url }, body, response) => {
      if (url === path && sha256(body) === digest) response.writeHead(status).end(reply);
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
});
