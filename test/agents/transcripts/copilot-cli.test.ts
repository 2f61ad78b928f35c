import assert from 'node:assert/strict';
import { copilotCliFormat } from '../../../src/agents/copilot/cli-transcript';
import { Scratch } from '../../support/scratch';
import { isDropped, only, promptsIn, readRecords, tokensIn } from './read-records';

const read = (...records: object[]) => readRecords(copilotCliFormat, records);
const event = (type: string, data = {}, fields = {}) => ({ type, data, ...fields });
const user = (content: string, data = {}, fields = {}) => event('user.message', { content, ...data }, fields);
const answer = (result: object) => event('permission.completed', { toolCallId: 'c1', result });
const ended = (exitCode: number) =>
  event('tool.execution_complete', {
    toolCallId: 'c1',
    shellExecution: { exitCode },
    success: true,
    result: { content: 'out' },
  });
const START = event('session.start', { context: { cwd: '/app/db', gitRoot: '/app' } });

describe("Copilot CLI's transcripts", () => {
  it("takes neither a stop hook's reason nor what a skill or a subagent is told for a prompt", () => {
    const steps = read(
      user('Add a room', { transformedContent: '<current_datetime/>Add a room' }),
      event('hook.end', { hookType: 'agentStop', output: { decision: 'block', reason: 'Run the tests' } }),
      user('Use tabs', { delivery: 'queued' }),
      user('Run the tests', { delivery: 'queued' }),
      user('How to ship', { source: 'skill-ship' }),
      user('Look around', {}, { agentId: 'a1' }),
      user('Run the tests again'),
    );
    assert.deepEqual(promptsIn(steps), ['Add a room', 'Use tabs', 'Run the tests again']);
  });

  it("gives calls their actions, a subagent's too, and takes a result's exit code", () => {
    const patch = '*** Begin Patch\n*** Delete File: a.js\n*** End Patch';
    const steps = read(
      event('tool.execution_start', { toolName: 'apply_patch', arguments: patch }),
      event('tool.execution_start', { toolName: 'view', arguments: { path: '/app/a.md' } }, { agentId: 'a1' }),
      event('assistant.message', { content: 'Seen' }, { agentId: 'a1' }),
      ended(3),
    );
    assert.deepEqual(steps, [
      { type: 'call', tool: 'apply_patch', summary: 'a.js', action: { kind: 'patch', text: patch } },
      { type: 'call', tool: 'view', summary: '/app/a.md', action: { kind: 'harmless' }, reads: '/app/a.md' },
      { type: 'result', id: 'c1', text: 'out', failed: true },
    ]);
    assert.deepEqual(
      [0, 3].map((code) => isDropped(copilotCliFormat, ended(code))),
      [true, false],
    );
  });

  it("tells the person's rejections and interruptions from other refusals", () => {
    const stops = (...records: object[]) => only(read(...records), 'rejection', 'interrupt');
    const abort = event('abort', { reason: 'user_initiated' });
    const refused = event('tool.execution_complete', { toolCallId: 'c1', error: { code: 'rejected' } });
    assert.deepEqual(stops(answer({ kind: 'denied-interactively-by-user', feedback: 'Use src' }), refused), [
      { type: 'rejection', id: 'c1', text: 'Use src' },
    ]);
    assert.deepEqual(stops(answer({ kind: 'cancelled' }), abort), [{ type: 'rejection', id: 'c1', text: '' }]);
    assert.deepEqual(stops(answer({ kind: 'denied-by-rules' }), abort), [{ type: 'interrupt' }]);
  });

  it("joins a hook's start and end", () => {
    const run = { hookInvocationId: 'h1', hookType: 'preToolUse' };
    const error = { message: 'Crashed', source: '.github/hooks/a.json' };
    const steps = read(
      START,
      event('hook.start', { ...run, input: { toolName: 'bash' } }, { timestamp: new Date(1000) }),
      event('hook.end', { ...run, output: { c1: 'Denied by preToolUse hook' }, error }, { timestamp: new Date(1040) }),
    );
    assert.deepEqual(steps, [
      { type: 'place', cwd: '/app/db' },
      {
        type: 'hook',
        event: 'preToolUse',
        file: '/app/.github/hooks/a.json',
        blocked: true,
        input: '{"toolName":"bash"}',
        output: 'Crashed',
        ms: 40,
        at: 1040,
      },
    ]);
  });

  it('counts skills and steering that a tool came across', () => {
    const steps = read(
      START,
      event('skill.invoked', { name: 'ship', path: '/app/ship/SKILL.md' }),
      event('system.notification', { kind: { type: 'instruction_discovered', sourcePath: 'db/AGENTS.md' } }),
    );
    assert.deepEqual(
      only(steps, 'loaded').map(({ path }) => path),
      ['/app/ship/SKILL.md', '/app/db/AGENTS.md'],
    );
  });

  it('counts tokens by the call, or else from the totals at shutdown', () => {
    const usage = (inputTokens: number) => ({ usage: { inputTokens, outputTokens: 1 } });
    const record = (id: string) => event('session.usage_record', usage(10), { id });
    const shutdown = (tokens: number) =>
      event('session.shutdown', { modelMetrics: { a: usage(tokens) }, totalNanoAiu: 2e9 });
    assert.deepEqual(tokensIn(read(record('1'), shutdown(10), record('2'), shutdown(20))), [20, 2]);
    assert.deepEqual(tokensIn(read(shutdown(10), shutdown(20))), [20, 1]);
    assert.equal(only(read(shutdown(10)), 'usage').at(-1)?.credits, 2);
  });

  it('waits at a question, and reports unknown events', () => {
    assert.deepEqual(read(event('permission.requested'), event('skill.context_delivered_ref'), event('tool.dream')), [
      { type: 'state', state: 'waiting' },
      { type: 'unknown', record: 'tool.dream' },
    ]);
  });

  it('finds the working folder in the first event, or beside the file', () => {
    const file = Scratch.folder({ 's1/workspace.yaml': 'id: s1\ncwd: /old app\n' }).path('s1/events.jsonl');
    const identities = [JSON.stringify(START), '{}'].map((opening) =>
      copilotCliFormat.identify(file, () => opening, []),
    );
    assert.deepEqual(
      identities.map((identity) => [identity?.id, identity?.cwd]),
      [
        ['s1', '/app/db'],
        ['s1', '/old app'],
      ],
    );
  });
});
