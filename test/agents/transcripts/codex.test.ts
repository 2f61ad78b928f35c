import assert from 'node:assert/strict';
import { codexFormat } from '../../../src/agents/codex/transcripts';
import { isDropped, only, promptsIn, readRecords, tokensIn } from './read-records';

const PATCH = '*** Begin Patch\n*** Add File: a.js\n+a\n*** End Patch';

const read = (...records: object[]) => readRecords(codexFormat, records);
const event = (type: string, fields = {}) => ({ type: 'event_msg', payload: { type, ...fields } });
const response = (type: string, fields = {}) => ({ type: 'response_item', payload: { type, ...fields } });
const item = (type: string, fields: object) => event('item_completed', { item: { type, ...fields } });
const typed = (text: string) => item('UserMessage', { content: [{ type: 'text', text }] });
const message = (role: string, text: string) => response('message', { role, content: [{ text }] });
const script = (input: string) => response('custom_tool_call', { call_id: 'c1', name: 'exec', input });
const output = (text: string) => response('function_call_output', { call_id: 'c1', output: text });
const ran = (command: string, fields = {}) =>
  item('CommandExecution', { id: `exec-${command}`, command: ['/bin/bash', '-lc', command], ...fields });
const aborted = event('turn_aborted', { reason: 'interrupted' });

describe("Codex's transcripts", () => {
  it('takes each prompt once, in either form, and nothing that Codex added', () => {
    const steps = read(
      message('user', '<environment_context>…</environment_context>'),
      message('user', 'Go on'),
      typed('Go on'),
      event('user_message', { message: 'Go on' }),
      typed('Go on'),
      event('user_message', { message: '# Context from my IDE setup:\n\n## My request for Codex:\nRename it' }),
      event('user_message', { message: 'Rules', kind: 'user_instructions' }),
      message('assistant', 'Done'),
      event('agent_message', { message: 'Done' }),
    );
    assert.deepEqual([promptsIn(steps), only(steps, 'reply').length], [['Go on', 'Go on', 'Rename it'], 1]);
  });

  it("makes one call of each command in code mode, whether the model's source or only its execution spells it out", () => {
    const steps = read(
      script(`await tools.exec_command({ cmd: 'echo "a"', workdir: "/app/db" }); await tools.apply_patch(\`${PATCH}\`);
        await tools.exec_command({ cmd: "rm " + file });`),
      ran('echo "a"', { exit_code: 0, aggregated_output: 'a' }),
      item('FileChange', { id: 'exec-2', changes: { '/app/a.js': { type: 'add', content: 'a' } } }),
      ran('rm b', { exit_code: 1, cwd: 'file:///my%20app' }),
      output('Script completed'),
    );
    assert.deepEqual(
      only(steps, 'call').map(({ action }) => action),
      [
        { kind: 'shell', script: 'echo "a"', cwd: '/app/db' },
        { kind: 'patch', text: PATCH },
        { kind: 'shell', script: 'rm b', cwd: '/my app' },
      ],
    );
    assert.deepEqual(
      only(steps, 'result').map(({ id, failed }) => [id, failed]),
      [
        ['c1', false],
        ['c1#1', false],
        ['exec-rm b', true],
      ],
    );
  });

  it('reads the function calls of older versions', () => {
    const steps = read(
      response('function_call', {
        call_id: 'c1',
        name: 'shell',
        arguments: JSON.stringify({ command: ['cat', 'my skill/SKILL.md'], workdir: '/app' }),
      }),
      output(JSON.stringify({ output: 'No such file', metadata: { exit_code: 1 } })),
    );
    assert.deepEqual(
      only(steps, 'call').map(({ summary, reads }) => [summary, reads]),
      [["cat 'my skill/SKILL.md'", '/app/my skill/SKILL.md']],
    );
    assert.deepEqual(only(steps, 'result'), [{ type: 'result', id: 'c1', text: 'No such file', failed: true }]);
  });

  it('counts a declined command as one act, and only where a person was asked', () => {
    const stops = (...records: object[]) => only(read(...records), 'rejection', 'interrupt').map(({ type }) => type);
    const declined = ran('rm a', { status: 'declined' });
    assert.deepEqual(stops(declined, aborted, typed('Think'), aborted), ['rejection', 'interrupt']);
    assert.deepEqual(stops(output('exec command rejected by user')), ['rejection']);
    assert.deepEqual(stops({ type: 'turn_context', payload: { approval_policy: 'never' } }, declined), []);
    assert.deepEqual(stops(event('turn_aborted', { reason: 'replaced' })), []);
  });

  it('shows hooks that blocked', () => {
    const steps = read(
      output('Command blocked by PreToolUse hook: Not that'),
      item('HookPrompt', { fragments: [{ text: 'Test it', hookRunId: 'stop:2:/app/.codex/hooks.json' }] }),
    );
    assert.deepEqual(only(steps, 'hook'), [
      { type: 'hook', event: 'PreToolUse', blocked: true, output: 'Not that' },
      { type: 'hook', event: 'Stop', file: '/app/.codex/hooks.json', blocked: true, output: 'Test it' },
    ]);
  });

  it('counts skills, and the steering from the root down to the working folder', () => {
    const meta = JSON.stringify({ type: 'session_meta', payload: { id: 's1', cwd: '/app/db' } });
    const records = [
      message('user', '# AGENTS.md instructions for /app/db\n\nRules'),
      message('user', '<skill>\n<name>ship</name>\n<path>/app/ship/SKILL.md</path>'),
    ];
    const steps = readRecords(codexFormat, records, codexFormat.identify('', () => meta, ['/app'])?.memory);
    assert.deepEqual(
      only(steps, 'loaded').map(({ path }) => path),
      ['/app/AGENTS.md', '/app/db/AGENTS.md', '/app/ship/SKILL.md'],
    );
  });

  it('counts tokens once, from either record', () => {
    const usage = { input_tokens: 10, output_tokens: 1 };
    const count = (total: number) =>
      event('token_count', { info: { total_token_usage: { input_tokens: total }, last_token_usage: usage } });
    const record = { type: 'token_usage_record', payload: { response_id: 'r1', usage } };
    assert.deepEqual(tokensIn(read(event('token_count', { info: null }), count(510), count(510), count(520))), [20, 2]);
    assert.deepEqual(tokensIn(read(record, count(10))), [10, 1]);
  });

  it('passes over what a fork inherited', () => {
    const id = (order: number) => `0000000${order}-0000-7000-8000-000000000000`;
    const turn = (order: number, text: string) => [event('task_started', { turn_id: id(order) }), typed(text)];
    const meta = { type: 'session_meta', payload: { id: id(3), forked_from_id: id(1) } };
    assert.deepEqual(promptsIn(read(meta, ...turn(2, 'Old'), ...turn(4, 'New'))), ['New']);
  });

  it("gives a subagent's work to its parent, without its prompt", () => {
    const meta = {
      type: 'session_meta',
      payload: { id: 'own', cwd: '/app', source: { subagent: { thread_spawn: { parent_thread_id: 'parent' } } } },
    };
    const identity = codexFormat.identify('', () => JSON.stringify(meta), []);
    assert.deepEqual([identity?.id, identity?.isSubagent], ['parent', true]);
    assert.deepEqual(
      read(meta, typed('Look'), ran('ls')).map(({ type }) => type),
      ['call', 'result'],
    );
  });

  it('follows the state, and reports unknown records', () => {
    assert.deepEqual(read(event('task_started'), event('dream'), response('reasoning'), event('task_complete')), [
      { type: 'state', state: 'working' },
      { type: 'unknown', record: 'event_msg/dream' },
      { type: 'state', state: 'done' },
    ]);
  });

  it('does without reasoning and the output of commands that succeeded', () => {
    const records = [response('reasoning'), output('Exit code: 0\nfine'), output('Exit code: 1\nExit code: 0\n')];
    assert.deepEqual(
      records.map((record) => isDropped(codexFormat, record)),
      [true, true, false],
    );
  });
});
