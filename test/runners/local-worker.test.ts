import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { type Request, startRun } from '../../src/flows/engine/engine';
import { withHost } from '../../src/flows/experiment/local-choice';
import { localWorker } from '../../src/runners/local-worker';
import { ollama } from '../../src/runners/ollama';
import { localModel } from '../../src/runners/servers';
import { curveOf, experimentRepository, YES } from '../support/experiments';
import { failsWith } from '../support/fails-with';
import { courseOf, loopRepository } from '../support/loops';
import { RECORDING, type Recording } from '../support/ollama-recording';
import { Scratch } from '../support/scratch';
import { serve } from '../support/scripted-model';

const { exchanges } = JSON.parse(readFileSync(RECORDING, 'utf8')) as Recording;
const fence = (text: string, marks = '```') => `${marks}txt\n${text}\n${marks}`;

interface Body {
  model: string;
  messages: { content: string }[];
  options?: object;
}

describe('a local model as the agent', () => {
  let server: Awaited<ReturnType<typeof serve>>;
  let bodies: Body[];
  /** A text goes into the real Ollama's reply. */
  let answer: (prompt: string) => string | { recorded: string };

  beforeEach(async () => {
    bodies = [];
    server = await serve(({ url }, text, response) => {
      const body = JSON.parse(text) as Body;
      bodies.push(body);
      const content = answer(body.messages[0]?.content ?? '');
      const { status = 500, reply = '' } =
        exchanges[typeof content === 'string' ? 'an answer' : content.recorded] ?? {};
      const message = { role: 'assistant', content };
      const json = url === '/api/chat' ? { ...(JSON.parse(reply) as object), message } : { choices: [{ message }] };
      response.writeHead(status).end(typeof content === 'string' ? JSON.stringify(json) : reply);
    });
    process.env.OLLAMA_HOST = process.env.LMSTUDIO_HOST = server.url;
  });
  afterEach(() => server.close());

  async function rewrite(content: string | Buffer, reply: ReturnType<typeof answer> | typeof answer) {
    answer = typeof reply === 'function' ? reply : () => reply;
    const scratch = Scratch.folder({ file: content });
    const worker = localWorker(ollama, { name: 'tiny' }, { files: ['file'], onlyAdvises: false, sampling: {} });
    const work = await worker.work({ cwd: scratch.root, prompt: 'Fix it.', tools: 'edits' });
    return { work, text: scratch.read('file'), bytes: readFileSync(scratch.path('file')) };
  }

  const run = (scratch: Scratch, request: Request) => startRun(scratch.project, request, YES);

  it('keeps the line ends, the byte order mark and the encoding', async () => {
    const reply = `<think>\n${fence('no')}\n</think>\nHere:\n${fence('  a\nB\nc\nd')}\nDone.`;
    assert.equal((await rewrite('\uFEFF  a\r\nb\r\nc\nd', reply)).text, '\uFEFF  a\r\nB\r\nc\nd');
    const { bytes, work } = await rewrite(Buffer.from('\uFEFFa\r\n', 'utf16le'), fence('é'));
    assert.deepEqual(bytes, Buffer.from('\uFEFFé\r\n', 'utf16le'));
    assert.ok((work.usage.inputTokens ?? 0) > 0);
  });

  it('writes a file that holds fences, whatever the length of the outer one', async () => {
    for (const inner of ['```sh\nls\n```', '```\nls\n```'])
      for (const marks of ['```', '````', '~~~'])
        assert.equal((await rewrite(`Old\n${inner}\n`, fence(`New\n${inner}`, marks))).text, `New\n${inner}\n`);
  });

  it('writes nothing for an answer that is not one whole new file', async () => {
    const original = 'a\r\n```sh\r\nls\r\n```\r\nb\r\n';
    const replies: [ReturnType<typeof answer>, string][] = [
      ['', 'was empty'],
      ['Change b to c.', 'held no code fence'],
      [fence(' '), 'held an empty code block'],
      ['```\nc', 'ended inside its code fence'],
      ['```\nc\n```sh\nls\n```\n', 'held more than one code block'],
      [`${fence('b')}\nbecomes\n${fence('c')}`, 'held more than one code block'],
      [fence('c\n// ... the rest is unchanged'), 'left a part of the file out'],
      [fence('a\n```sh\nls\n```\nb', '````'), 'was the same file'],
      [{ recorded: 'an answer that does not end' }, 'was cut off'],
    ];
    for (const [reply, why] of replies) {
      const { text, work } = await rewrite(original, reply);
      assert.deepEqual([text, work.note], [original, `tiny (Ollama) wrote nothing to file: the answer ${why}.`]);
    }
    const { work } = await rewrite(original, { recorded: 'an unknown model' });
    assert.match(work.error?.message ?? '', /run "ollama pull tiny" first/);
  });

  it('sends no secret, and writes no mask', async () => {
    const original = 'var password = "hunter2$&-long";\nlogin("hunter2$&-long", "[secret-1]");\n';
    const sentIn = (prompt: string) => /```\n([^]*)\n```/.exec(prompt)?.[1] ?? '';
    const fixed = await rewrite(original, (prompt) => fence(sentIn(prompt).replace('var', 'const')));
    const masked = await rewrite(original, (prompt) => fence(sentIn(prompt).replace(/\[secret.*?\]/g, '***')));
    assert.deepEqual([fixed.text, masked.text], [original.replace('var', 'const'), original]);
    assert.doesNotMatch(JSON.stringify(bodies), /hunter2/);
  });

  it("rewrites an experiment's target, by harness-kit's settings", async () => {
    const llm = { provider: 'lmstudio', model: 'coder', lmstudio: { host: server.url } };
    const scratch = experimentRepository({}, { 'harness.config.json': { llm } });
    Object.assign(process.env, { LMSTUDIO_HOST: '', HARNESS_LLM_TEMPERATURE: '0', HARNESS_LLM_NUM_PREDICT: '99' });
    answer = () => fence('3 left');
    const ran = await run(scratch, { name: 'lower', model: 'local' });
    assert.deepEqual([curveOf(ran), scratch.read('score')], [[[3, 3, true]], '3 left\n']);
    assert.deepEqual(
      { ...bodies[0], messages: [] },
      { model: 'coder', messages: [], stream: false, temperature: 0, max_tokens: 99 },
    );
  });

  it('takes another machine from the person, and never from the repository', async () => {
    Object.assign(process.env, { LMSTUDIO_HOST: '', OLLAMA_HOST: '' });
    for (const model of ['lmstudio:tiny', 'ollama:tiny']) {
      const [known] = localModel(model, '--model');
      for (const host of ['models.invalid', 'http://127.0.0.1@models.invalid', 'https://localhost.invalid/v1'])
        assert.throws(() => withHost(known, host), /names \w+\.invalid.*yourself in (LMSTUDIO|OLLAMA)_HOST/);
      for (const host of ['localhost:1', '::1', '0.0.0.0', undefined]) assert.equal(withHost(known, host).host, host);
      process.env.HARNESS_LLM_HOST = 'mine.invalid';
      assert.equal(withHost(known, 'models.invalid').host, 'mine.invalid');
      process.env.HARNESS_LLM_HOST = '';
    }
    // The test's own server, by a name that does not count as this machine.
    const llm = { lmstudio: { host: server.url.replace('127.0.0.1', '[::ffff:127.0.0.1]') } };
    const scratch = experimentRepository({}, { 'harness.config.json': { llm } });
    await failsWith(run(scratch, { name: 'lower', model: 'lmstudio' }), /may name only this machine/);
    assert.deepEqual(bodies, []);
    process.env.LMSTUDIO_HOST = server.url;
    answer = () => fence('3 left');
    await run(scratch, { name: 'lower', model: 'lmstudio' });
    assert.equal(scratch.read('score'), '3 left\n');
  });

  it('advises once in an experiment, and refuses to rewrite several files', async () => {
    const scratch = experimentRepository({ maxIterations: 5, target: ['score', 'other'] }, { other: 'x\n' });
    answer = () => fence('3 left');
    await failsWith(run(scratch, { name: 'lower', model: 'ollama:tiny' }), /has 2 targets\. Name one with --target/);
    const ran = await run(scratch, { name: 'lower', model: 'ollama:tiny', advise: true });
    assert.deepEqual([courseOf(ran), scratch.read('score')], [['stuck', 1, 1], '10 left\n']);
    assert.deepEqual(ran.notes, [`tiny (Ollama) changed nothing, and advises:\n${fence('3 left')}`]);
  });

  it('advises in a convergence loop, and rewrites where one file is named', async () => {
    const scratch = loopRepository();
    answer = () => fence('good');
    const advised = await run(scratch, { name: 'fix', model: 'ollama:tiny' });
    assert.deepEqual([courseOf(advised), scratch.read('value')], [['stuck', 2, 1], 'bad\n']);
    assert.match(bodies[0]?.messages[0]?.content ?? '', /## value\n\n```\nbad\n```/);
    const fixed = await run(scratch, { name: 'fix', model: 'lmstudio:coder', target: 'value' });
    assert.deepEqual([courseOf(fixed), scratch.read('value')], [['converged', 2, 1], 'good\n']);
    server.close();
    await failsWith(run(scratch, { name: 'fix', model: 'ollama:tiny' }), /Ollama is not running at 127\.0\.0\.1/);
  });
});
