import assert from 'node:assert/strict';
import { once } from 'node:events';
import { lmStudio } from '../../src/runners/lm-studio';
import { addressOf, localRunner } from '../../src/runners/local-server';
import { ollama } from '../../src/runners/ollama';
import type { Question } from '../../src/runners/runner';
import { failsWith } from '../support/fails-with';
import { type Answerer, serve } from '../support/scripted-model';

const replying =
  (status: number, body: object | string): Answerer =>
  (_request, _body, response) =>
    response.writeHead(status).end(typeof body === 'string' ? body : JSON.stringify(body));

async function ask(server: typeof ollama, answer: Answerer, question: Partial<Question> = {}) {
  const scripted = await serve(answer);
  process.env[server.hostVariable] = scripted.url;
  const asking = localRunner(server, { name: 'qwen' }).ask({ prompt: 'Which route?', ...question });
  return asking.finally(() => scripted.close());
}

for (const server of [ollama, lmStudio]) {
  describe(`a question to ${server.name}`, () => {
    const FAILURES: Record<string, [Answerer, RegExp]> = {
      'another program has the port': [
        replying(404, '<h1>Not found</h1>'),
        /^The server at 127.* does not answer as .* \(HTTP 404\)\.$/,
      ],
      'the reply is no JSON': [replying(200, 'Hello'), /does not answer as/],
      'the reply holds no answer': [replying(200, {}), /gave an empty answer\.$/],
      'an error comes with status 200': [replying(200, { error: 'Out of\nmemory' }), /failed: Out of memory\.$/],
      'a token is needed': [replying(401, { error: 'unauthorized' }), /asks you to sign in/],
      'it is sent elsewhere': [
        (_request, _body, response) => response.writeHead(307, { location: '/b' }).end(),
        /HTTP 307/,
      ],
      'the server hangs up at once': [({ socket }) => socket.destroy(), /hung up before it had answered\.$/],
      'the server hangs up midway': [
        ({ socket }, _body, response) => response.write('{', () => socket.destroy()),
        /hung up/,
      ],
      'the reply is huge': [(_request, _body, response) => response.write('x'.repeat(5e6)), /was stopped after/],
    };
    for (const [when, [answer, message]] of Object.entries(FAILURES)) {
      it(`fails clearly when ${when}`, () => failsWith(ask(server, answer), message));
    }

    it('fails clearly when nothing listens', async () => {
      const closed = await serve(() => undefined);
      closed.close();
      process.env[server.hostVariable] = closed.url;
      const asking = localRunner(server, { name: 'qwen' }).ask({ prompt: 'Hello' });
      await failsWith(asking, /^[\w ]+ is not running at 127\.0\.0\.1:\d+, so run ".+" or set \w+_HOST\.$/);
    });

    it('is given up when the reply stalls', () =>
      failsWith(
        ask(server, (_request, _body, response) => response.write('{'), { timeoutMs: 50 }),
        /did not answer within 0.05 s\.$/,
      ));

    it('closes the connection when cancelled, which stops the model', async () => {
      const controller = new AbortController();
      let closed: Promise<unknown> | undefined;
      const scripted = await serve((_request, _body, response) => {
        closed = once(response, 'close');
        controller.abort();
      });
      process.env[server.hostVariable] = scripted.url;
      await failsWith(
        localRunner(server, { name: 'qwen' }).ask({ prompt: 'Hello', signal: controller.signal }),
        /cancelled/,
      );
      await (closed ?? assert.fail('Nothing was sent.'));
      scripted.close();
    });
  });
}

describe('LM Studio', () => {
  const choice = (message: object, finish_reason = 'stop') => replying(200, { choices: [{ message, finish_reason }] });

  it('gets the token, the whole schema in the prompt, and its shape as the format', async () => {
    process.env.LM_API_TOKEN = 'dummy';
    const schema = { properties: { pattern: { type: 'string', maxLength: 9000 } } };
    const seen: unknown[] = [];
    const answer: Answerer = (request, body, response) => {
      const { model, messages, response_format } = JSON.parse(body) as Record<string, unknown>;
      seen.push(
        request.url,
        request.headers.authorization,
        model,
        response_format,
        JSON.stringify(messages).includes('9000'),
      );
      choice({ content: '語'.repeat(99_999) })(request, body, response);
    };
    assert.equal(await ask(lmStudio, answer, { schema }), '語'.repeat(99_999));
    const json_schema = { name: 'answer', schema: { properties: { pattern: { type: 'string' } } } };
    assert.deepEqual(seen, [
      '/v1/chat/completions',
      'Bearer dummy',
      'qwen',
      { type: 'json_schema', json_schema },
      true,
    ]);
  });

  it("has a reasoning model's thoughts taken only where there is nothing else", async () => {
    assert.equal(await ask(lmStudio, choice({ content: 'check', reasoning_content: 'Hm' })), 'check');
    assert.equal(await ask(lmStudio, choice({ content: '', reasoning_content: '{}' })), '{}');
  });

  it('reports an answer that was cut off', () =>
    failsWith(ask(lmStudio, choice({ content: '{' }, 'length')), /ran out of room/));

  it('reports an unknown model in each of its wordings', async () => {
    for (const error of [
      'No models loaded.',
      { message: 'Invalid model identifier "qwen".' },
      { message: 'Model "qwen" not found.' },
    ]) {
      await failsWith(ask(lmStudio, replying(400, { error })), /^LM Studio has no model "qwen", so /);
    }
  });
});

describe("a server's address", () => {
  const addressFor = (value: string) => {
    process.env.OLLAMA_HOST = value;
    return addressOf(ollama).href;
  };

  it('is read in every form that people write', () => {
    const FORMS = {
      '': 'http://127.0.0.1:11434/',
      '0.0.0.0': 'http://127.0.0.1:11434/',
      ':8000': 'http://127.0.0.1:8000/',
      ' "box:80" ': 'http://box/',
      '[::]:8000': 'http://[::1]:8000/',
      '[::1]': 'http://[::1]:11434/',
      '::': 'http://[::1]:11434/',
      '::1': 'http://[::1]:11434/',
      'box/ollama': 'http://box:11434/ollama/',
      'https://box.example/ollama/': 'https://box.example/ollama/',
      'http://localhost:8000/v1': 'http://localhost:8000/',
    };
    assert.deepEqual(Object.keys(FORMS).map(addressFor), Object.values(FORMS));
  });

  it('is refused by name where it is none', () => {
    for (const value of ['ftp://box', 'my box', 'box:99999']) {
      assert.throws(() => addressFor(value), {
        message: `OLLAMA_HOST must be an address such as 127.0.0.1:11434, but it is "${value}".`,
      });
    }
  });
});
