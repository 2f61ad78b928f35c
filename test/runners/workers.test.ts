import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import type { Job } from '../../src/runners/worker';
import { type WorkerChoice, workerFor } from '../../src/runners/workers';
import { eventually } from '../support/eventually';
import { failsWith } from '../support/fails-with';
import { listenToGrandchild, STUBBORN } from '../support/grandchild';
import { Scratch } from '../support/scratch';
import { workIn } from '../support/work';

describe('choosing a worker', () => {
  const REFUSALS: [WorkerChoice, string | RegExp][] = [
    [{}, 'Choose the agent with one of --agent and --agent-command.'],
    [{ agentCommand: ' ' }, /^Choose the agent/],
    [{ agent: 'kiro', agentCommand: 'cat' }, /^Choose the agent/],
    [{ agent: 'other' }, /^--agent must be kiro, .*, but it is "other"\.$/],
    [{ agent: 'kiro' }, 'Kiro cannot be started, because "kiro-cli" is not on PATH.'],
  ];
  for (const [choice, message] of REFUSALS) {
    it(`refuses ${JSON.stringify(choice)}`, () => {
      process.env.PATH = '';
      return failsWith(workerFor(Scratch.folder().project, choice), message);
    });
  }

  it('refuses an untrusted project', () =>
    failsWith(workerFor({ ...Scratch.folder().project, trusted: false }, { agentCommand: 'cat' }), /not trusted/));
});

describe('working through a command', () => {
  const work = (agentCommand: string, job: Partial<Job> = {}, scratch = Scratch.folder()) =>
    workIn(scratch, { agentCommand }, job);

  it('gives it the marked prompt in the folder, and tells the hooks that nobody is there', async () => {
    const scratch = Scratch.folder({ 'copy/file': '' });
    Object.assign(process.env, { MISSLOG_ASKING: '1', GIT_DIR: '/elsewhere' });
    const agentCommand =
      'cat > prompt; echo note >&2; echo "$MISSLOG_UNATTENDED $MISSLOG_MODEL $GIVEN$MISSLOG_ASKING$GIT_DIR"';
    const { ms, ...rest } = await workIn(
      scratch,
      { agentCommand, model: 'small' },
      { cwd: 'copy', env: { GIVEN: 'given' } },
    );

    assert.equal(scratch.read('copy/prompt'), '[Started by Misslog]\nTidy up\n');
    assert.ok(ms >= 0);
    assert.deepEqual(rest, {
      ending: 'done',
      message: '1 small given',
      usage: {},
      model: undefined,
      output: '1 small given\nnote\n',
      steps: [
        { type: 'prompt', text: 'Tidy up' },
        { type: 'reply', text: '1 small given' },
      ],
      sandbox: 'none',
    });
  });

  const FAILURES = {
    'exit 3': 'crash',
    'kill -9 $$': 'crash',
    'no-such-program': 'crash',
    'echo "Error: 401 Unauthorized" >&2; exit 1': 'sign-in',
    'echo "Error: rate limit reached for OPENAI_API_KEY" >&2; exit 1': 'rate-limit',
  };
  for (const [command, kind] of Object.entries(FAILURES)) {
    it(`gives an error of the kind ${kind} for: ${command}`, async () => {
      const { ending, error } = await work(command);
      assert.deepEqual([ending, error?.kind], ['error', kind]);
    });
  }

  it('takes no talk of limits for a failure', async () => {
    assert.equal((await work('echo "I mended the 429 rate limit"')).ending, 'done');
  });

  it('keeps both ends of a long output', async () => {
    const { output, message } = await work('echo first; seq 300000; echo last');
    for (const text of [output, message]) assert.ok(text.length < 201_000 && /^first\n[^]*\[…\][^]*\nlast/.test(text));
  });

  it('times out', async () => {
    assert.equal((await work('sleep 300', { timeoutMs: 50 })).ending, 'timed-out');
  });

  it('ends a child in a group of its own when cancelled, and keeps the output', async () => {
    const { scratch, heard } = await listenToGrandchild();
    const controller = new AbortController();
    scratch.write({ 'agent.sh': `set -m; echo half; ${STUBBORN} wait` });
    const working = work('bash agent.sh', { signal: controller.signal }, scratch);
    await eventually(() => assert.ok(scratch.has('started')));
    controller.abort();
    const { ending, message } = await working;
    assert.deepEqual([ending, message, await heard], ['cancelled', 'half', 'alive']);
    assert.deepEqual(readdirSync(scratch.path('~/.misslog/working')), []);
  });

  it('starts nothing once cancelled', async () => {
    const scratch = Scratch.folder();
    assert.equal((await work('touch ran', { signal: AbortSignal.abort() }, scratch)).ending, 'cancelled');
    assert.equal(scratch.has('ran'), false);
  });

  it('refuses a job that cannot be started', async () => {
    await failsWith(work('true', { cwd: 'gone' }), /^"true" cannot work in .*gone, which is not a folder\.$/);
    await failsWith(work('true', { maxDollars: NaN }), 'The cost cap must be more than 0, but it is NaN.');
  });
});

// Their programs cannot be run without an account, so these print the documented events.
describe('working through Kiro or Cursor', () => {
  const work = async (agent: 'kiro' | 'cursor', events: object[], job: Partial<Job> = {}, then = '') => {
    const scratch = Scratch.folder({ events: events.map((event) => `${JSON.stringify(event)}\n`).join('') });
    const program = agent === 'kiro' ? 'kiro-cli' : 'cursor-agent';
    scratch.write({ [`~/bin/${program}`]: `#!/bin/sh\necho "$@" > args; cat events; ${then}` }, 0o755);
    process.env.PATH = `${scratch.path('~/bin')}:/usr/bin:/bin`;
    const result = await workIn(scratch, { agent, noSandbox: true }, job);
    const shown = result.steps.map((step) => {
      if (step.type === 'call') return `${step.action?.kind} ${step.summary}`;
      return step.type === 'result' ? `${step.failed ? 'failed' : 'gave'} ${step.text}` : step.type;
    });
    return { ...result, shown, args: scratch.read('args') };
  };
  const update = (sessionUpdate: string, fields: object) => ({
    type: 'sessionUpdate',
    data: { update: { sessionUpdate, ...fields } },
  });
  const says = (text: string, kiro = {}) => update('agent_message_chunk', { content: { text }, _meta: { kiro } });
  const spent = (usage: number) =>
    update('session_info_update', { _meta: { kiro: { kind: 'session_usage', credits: [{ usage }] } } });

  it("reads Kiro's calls, its last message and its running total", async () => {
    const { shown, message, usage } = await work('kiro', [
      says('First this.'),
      update('tool_call', { toolCallId: 'a', kind: 'edit', status: 'pending' }),
      update('tool_call_update', { toolCallId: 'a', rawInput: { path: 'a.ts', oldStr: 'x', newStr: 'y' } }),
      update('tool_call_update', { toolCallId: 'a', status: 'completed', rawOutput: 'Replaced' }),
      spent(0.5),
      update('tool_call', { toolCallId: 'b', kind: 'execute', rawInput: { command: 'npm test' } }),
      update('tool_call_update', {
        toolCallId: 'b',
        status: 'completed',
        content: [{ content: { text: 'Exit Code: 1' } }],
      }),
      says('Not '),
      says('mine', { agentSubtaskId: 's' }),
      says('green.'),
      spent(1.75),
      { type: 'runFinished', data: { status: 'success', finalText: 'First this.Not green.' } },
    ]);
    assert.deepEqual(shown, [
      'prompt',
      'reply',
      'edit a.ts',
      'gave Replaced',
      'shell npm test',
      'failed Exit Code: 1',
      'reply',
    ]);
    assert.deepEqual([message, usage], ['Not green.', { credits: 1.75 }]);
  });

  it("reads Cursor's calls, model and tokens", async () => {
    const call = (call_id: string, key: string, args: object, result: object) =>
      ['started', 'completed'].map((subtype) => ({
        type: 'tool_call',
        subtype,
        call_id,
        tool_call: { [key]: { args, result } },
      }));
    const { shown, message, usage, model } = await work('cursor', [
      { type: 'system', subtype: 'init', model: 'Composer' },
      ...call('a', 'readToolCall', { path: 'a.ts' }, { success: { content: 'x' } }),
      ...call('b', 'editToolCall', { path: 'a.ts', streamContent: 'y' }, { success: { message: 'Saved' } }),
      ...call('c', 'shellToolCall', { command: 'npm test' }, { rejected: { reason: 'Not allowed' } }),
      { type: 'assistant', message: { content: [{ type: 'text', text: 'Done.' }] } },
      { type: 'result', result: 'Done.', usage: { inputTokens: 5, cacheReadTokens: 10, outputTokens: 2 } },
    ]);
    assert.deepEqual(shown.slice(1, -1), [
      'harmless a.ts',
      'gave x',
      'write a.ts',
      'gave Saved',
      'shell npm test',
      'failed Not allowed',
    ]);
    assert.deepEqual([message, model, usage], ['Done.', 'Composer', { inputTokens: 15, outputTokens: 2 }]);
  });

  it('allows every tool only when asked to', async () => {
    for (const tools of ['read-only', 'edits', 'all'] as const) {
      assert.equal((await work('kiro', [], { tools })).args.includes('--trust-all-tools'), tools === 'all');
      assert.equal((await work('cursor', [], { tools })).args.includes('--force'), tools === 'all');
    }
  });

  it('gives Kiro a reading agent that lies outside the folder', async () => {
    const { output, args } = await work(
      'kiro',
      [],
      { tools: 'read-only' },
      'ls -A; cat "$KIRO_HOME"/agents/misslog-reading.json',
    );
    assert.match(args, /--agent=misslog-reading/);
    assert.match(output, /^args\nevents\n\{.*"capability":"shell","effect":"deny"/);
  });

  it('believes a reported failure over exit code 0', async () => {
    const { error } = await work('kiro', [{ type: 'runError', data: { message: 'Too many requests' } }]);
    assert.deepEqual(error, { kind: 'rate-limit', message: 'Kiro failed: Too many requests.' });
  });
});
