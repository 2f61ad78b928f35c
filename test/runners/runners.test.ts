import assert from 'node:assert/strict';
import { availableRunners, type RunnerChoice, runnerFor } from '../../src/runners/runners';
import { failsWith } from '../support/fails-with';
import { Scratch } from '../support/scratch';
import { type Answerer, serve } from '../support/scripted-model';

describe('choosing a runner', () => {
  const MISTAKES: [RunnerChoice, RegExp][] = [
    [{}, /^Choose the model with one of/],
    [{ agentCommand: ' ' }, /^Choose the model with one of/],
    [{ agent: 'kiro', model: 'ollama:qwen' }, /^Choose the model with one of/],
    [{ agent: 'clod' }, /^--agent must be kiro, claude, .* or cursor, but it is "clod"\.$/],
    [{ model: 'qwen:7b' }, /^--model must be ollama:NAME or lmstudio:NAME, but it is "qwen:7b"\.$/],
    [{ model: 'ollama:' }, /^--model must be/],
  ];
  for (const [choice, message] of MISTAKES) {
    it(`refuses ${JSON.stringify(choice)}`, () => failsWith(runnerFor(Scratch.folder().project, choice), message));
  }

  it('needs trust', async () => {
    const project = { ...Scratch.folder().project, trusted: false };
    await failsWith(runnerFor(project, { agentCommand: 'cat' }), /not trusted/);
    await failsWith(availableRunners(project), /not trusted/);
  });

  it('says where the text goes, also when that is beyond the local server', async () => {
    process.env.OLLAMA_HOST = 'box:8000';
    const destinationOf = async (model: string) => (await runnerFor(Scratch.folder().project, { model })).destination;
    assert.equal(await destinationOf('ollama:team/qwen:7b'), 'Ollama at box:8000');
    assert.equal(
      await destinationOf('ollama:big:120b-cloud'),
      'Ollama at box:8000, which passes it on to https://ollama.com',
    );
  });
});

describe('the available runners', () => {
  async function available(answer: Answerer, env = {}) {
    const scratch = Scratch.folder()
      .write({ '~/bin/codex': '', '~/bin/claude/folder': '' }, 0o755)
      .write({ '~/bin/gemini': 'Not a program' });
    const server = await serve(answer);
    Object.assign(
      process.env,
      { PATH: scratch.path('~/bin'), OLLAMA_HOST: server.url, LMSTUDIO_HOST: server.url },
      env,
    );
    return availableRunners(scratch.project).finally(() => server.close());
  }

  it('are the agents on PATH, and the models that can chat', async () => {
    const models = [
      { name: 'qwen:7b' },
      { name: 'bge-m3', details: { family: 'bert' } },
      { name: 'big', remote_host: 'https://far.example' },
      null,
    ];
    const data = [{ id: 'google/gemma' }, { id: 'text-embedding-nomic' }];
    const runners = await available(({ url }, _body, response) =>
      response.end(JSON.stringify(url === '/api/tags' ? { models } : { data })),
    );
    assert.deepEqual(
      runners.map(({ id }) => id),
      ['codex', 'ollama:qwen:7b', 'ollama:big', 'lmstudio:google/gemma'],
    );
    assert.match(runners[2]?.destination ?? '', /passes it on to https:\/\/far\.example$/);
  });

  it('leave out a server that answers nonsense, or has no valid address', async () => {
    const runners = await available((_request, _body, response) => response.end('{"models": 1}'), {
      LMSTUDIO_HOST: 'my box',
    });
    assert.deepEqual(
      runners.map(({ id }) => id),
      ['codex'],
    );
  });
});
