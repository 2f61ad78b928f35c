import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import type { Question } from '../../src/runners/runner';
import { runnerFor } from '../../src/runners/runners';
import { quoteForSh } from '../../src/shell/quote';
import { hookRuns } from '../support/doctor';
import { eventually } from '../support/eventually';
import { failsWith } from '../support/fails-with';
import { listenToGrandchild, STUBBORN } from '../support/grandchild';
import { kiroCommand } from '../support/hooks';
import { Scratch } from '../support/scratch';
import { SEED, SEED_GUARD, setUpRepository } from '../support/set-up';

describe('asking a command', () => {
  const ask = async (agentCommand: string, question: Partial<Question> = {}, scratch = Scratch.folder()) =>
    (await runnerFor(scratch.project, { agentCommand })).ask({ prompt: 'Which route?', ...question });

  it('gives it the marked prompt on stdin at the root, and takes its stdout alone', async () => {
    const scratch = Scratch.folder({ 'model.sh': 'echo warning >&2; printf "\\033[1m"; cat' });
    const answer = await ask('sh model.sh', { prompt: '$(touch x) 語', schema: { type: 'object' } }, scratch);
    assert.match(answer, /^\[Started by Misslog\]\n\$\(touch x\) 語\n\n.*\n\{"type":"object"\}$/);
  });

  it('does not mind a command that leaves a long prompt unread', async () => {
    assert.equal(await ask('echo yes', { prompt: 'x'.repeat(2e6), timeoutMs: Infinity }), 'yes');
  });

  const FAILURES: Record<string, RegExp> = {
    echo: /^"echo" gave an empty answer\.$/,
    'exit 3': /^"exit 3" failed: it exited with code 3\.$/,
    'echo half; kill -9 $$': /failed: it was ended from outside\.$/,
    'no-such-program': /failed: .*no-such-program.*not found\.$/,
    'printf "warning\\nTypeError: no key\\n  at main\\n" >&2; echo {}; exit 1': /failed: TypeError: no key\.$/,
    yes: /^"yes" was stopped after it had sent 4 million characters\.$/,
    'yes >&2': /was stopped after/,
  };
  for (const [command, message] of Object.entries(FAILURES)) {
    it(`says what went wrong with: ${command}`, () => failsWith(ask(command), message));
  }

  it('gives up when the time is over', () =>
    failsWith(ask('sleep 300', { timeoutMs: 50 }), '"sleep 300" did not answer within 0.05 s.'));

  it('ends every child when cancelled', async () => {
    const { scratch, heard } = await listenToGrandchild();
    const controller = new AbortController();
    const asking = ask(`${STUBBORN} wait`, { signal: controller.signal }, scratch);
    await eventually(() => assert.ok(scratch.has('started')));
    controller.abort();
    await failsWith(asking, /^The question to .* was cancelled\.$/);
    assert.equal(await heard, 'alive');
  });

  it('starts nothing once cancelled', async () => {
    const scratch = Scratch.folder();
    await failsWith(ask('touch ran', { signal: AbortSignal.abort() }, scratch), /cancelled/);
    assert.equal(scratch.has('ran'), false);
  });

  it('is neither judged nor counted by our hooks', async () => {
    const scratch = await setUpRepository({ guards: { seed: SEED_GUARD } });
    const call = {
      session_id: 's',
      cwd: scratch.root,
      tool_name: 'execute_bash',
      tool_input: { command: `rm ${SEED}` },
    };
    scratch.write({ '~/call.json': { hook_event_name: 'PreToolUse', ...call } });
    const command = `sh -c ${quoteForSh(kiroCommand(scratch, 'pre-tool'))} < ~/call.json; echo "exit $?"`;

    assert.equal(await ask(command, {}, scratch), 'exit 0');
    assert.deepEqual(await hookRuns(scratch), []);
    assert.equal((await scratch.run('sh', ['-c', command])).stdout, 'exit 2');
  });
});

// Their programs cannot be run without an account, so these print the documented events.
describe('asking Kiro or Cursor', () => {
  const PROGRAMS = { kiro: 'kiro-cli', cursor: 'cursor-agent' };
  const ask = async (agent: keyof typeof PROGRAMS, events: object[], then = '') => {
    const scratch = Scratch.folder({ '~/events': events.map((event) => `${JSON.stringify(event)}\r\n`).join('') });
    const script = `#!/bin/sh\ncat > ~/prompt; pwd > ~/folder; echo Updating...; cat ~/events; ${then}`;
    scratch.write({ [`~/my bin/${PROGRAMS[agent]}`]: script }, 0o755);
    process.env.PATH = `${scratch.path('~/my bin')}:/usr/bin:/bin`;
    return (await runnerFor(scratch.project, { agent })).ask({ prompt: 'Which route?' });
  };
  const update = (sessionUpdate: string, text: string) => ({
    type: 'sessionUpdate',
    data: { update: { sessionUpdate, content: { text } } },
  });
  const finished = (data: object) => ({ type: 'runFinished', data: { status: 'success', ...data } });

  it('starts Kiro outside the repository, beside the agent that it is told to use', async () => {
    const agentExists =
      'for flag; do case $flag in --agent=*) test -f ".kiro/agents/${flag#*=}.json"; exit;; esac; done; exit 4';
    assert.equal(await ask('kiro', [finished({ finalText: 'check' })], agentExists), 'check');
    const [home = '', read] = [process.env.HOME, (name: string) => readFileSync(`${process.env.HOME}/${name}`, 'utf8')];
    assert.deepEqual(
      [read('prompt'), read('folder')],
      ['[Started by Misslog]\nWhich route?\n', `${home}/.misslog/asking/kiro\n`],
    );
  });

  it("puts Kiro's pieces together where its final text is cut short", async () => {
    const pieces = [
      update('agent_thought_chunk', 'Hm'),
      update('agent_message_chunk', 'ch'),
      update('agent_message_chunk', 'eck'),
    ];
    assert.equal(await ask('kiro', [...pieces, finished({ finalText: 'c', finalTextTruncated: true })]), 'check');
  });

  it("takes Cursor's result", async () => {
    assert.equal(
      await ask('cursor', [{ type: 'system' }, { type: 'result', is_error: false, result: 'check' }]),
      'check',
    );
  });

  it('believes a reported failure over exit code 0', async () => {
    await failsWith(ask('kiro', [{ type: 'runError', data: { message: 'No credits' } }]), 'Kiro failed: No credits.');
    await failsWith(ask('kiro', [finished({ status: 'error', finalText: 'half' })]), 'Kiro failed: error.');
    await failsWith(ask('cursor', [{ type: 'result', is_error: true, result: 'Busy' }]), 'Cursor failed: Busy.');
    await failsWith(ask('cursor', [{ type: 'system' }]), 'Cursor gave an empty answer.');
  });

  it('says how to sign in', () =>
    failsWith(
      ask('cursor', [], 'echo "Error: Authentication required" >&2; exit 1'),
      'Cursor is not signed in, so run "cursor-agent login" in a terminal (it says "Error: Authentication required").',
    ));

  it("names a missing program, and does not take the repository's own for it", async () => {
    const scratch = Scratch.folder().write({ 'kiro-cli': '#!/bin/sh\necho yes' }, 0o755);
    const before = process.cwd();
    process.env.PATH = '.';
    process.chdir(scratch.root);
    const runner = await runnerFor(scratch.project, { agent: 'kiro' });
    const asking = runner.ask({ prompt: 'Hello' }).finally(() => process.chdir(before));
    await failsWith(asking, 'Kiro cannot be asked, because "kiro-cli" is not on PATH.');
  });
});
