import assert from 'node:assert/strict';
import { claudeFormat } from '../../../src/agents/claude/transcripts';
import { Scratch } from '../../support/scratch';
import { isDropped, only, promptsIn, readRecords, stored, tokensIn } from './read-records';

const REFUSED = "The user doesn't want to proceed with this tool use. The tool use was rejected.";

const read = (...records: object[]) => readRecords(claudeFormat, records);
const user = (content: unknown, marks = {}) => ({
  parentUuid: null,
  type: 'user',
  message: { role: 'user', content },
  ...marks,
});
const assistant = (block: object, message = {}, marks = {}) => ({
  type: 'assistant',
  message: { content: [block], ...message },
  ...marks,
});
const call = (name: string, input: object, marks = {}) =>
  assistant({ type: 'tool_use', id: 't1', name, input }, {}, marks);
const failure = (content: string, marks = {}) =>
  user([{ type: 'tool_result', content, is_error: true, tool_use_id: 't1' }], marks);
const attachment = (fields: object) => ({ type: 'attachment', attachment: fields });

describe("Claude Code's transcripts", () => {
  it('takes as prompts only what the person typed', () => {
    const steps = read(
      user('Add a room', { origin: { kind: 'human' } }),
      user([
        { type: 'text', text: '<ide_opened_file>a.ts</ide_opened_file>' },
        { type: 'text', text: 'No, here' },
      ]),
      user(
        '<command-message>fix</command-message>\n<command-name>/fix</command-name>\n<command-args>the tests</command-args>',
      ),
      attachment({ type: 'queued_command', prompt: 'Use tabs', commandMode: 'prompt' }),
      attachment({ type: 'queued_command', prompt: 'Build ended', commandMode: 'task-notification' }),
      user('<command-name>/clear</command-name><command-args></command-args>'),
      user('Expanded command', { isMeta: true }),
      user('What happened so far', { isCompactSummary: true }),
      user('Build ended', { origin: { kind: 'task-notification' } }),
      user('Look around', { isSidechain: true }),
      user('This session is being continued from a previous conversation.'),
      user('Stop hook feedback:\nRun the tests'),
      user('<bash-stdout>hi</bash-stdout>'),
      user('<task-notification>ended</task-notification>'),
    );
    assert.deepEqual(promptsIn(steps), ['Add a room', 'No, here', '/fix the tests', 'Use tabs']);
  });

  it('gives a call its time, action and result', () => {
    const at = '2027-01-04T10:00:00.000Z';
    assert.deepEqual(read(call('Bash', { command: 'npm test' }, { timestamp: at }), failure('Exit code 1')), [
      {
        type: 'call',
        id: 't1',
        tool: 'Bash',
        summary: 'npm test',
        action: { kind: 'shell', script: 'npm test' },
        at: Date.parse(at),
      },
      { type: 'result', id: 't1', text: 'Exit code 1', failed: true },
    ]);
  });

  it('sees a file opened by the tool or printed by the shell, and not one that is written or mentioned', () => {
    const commands = [
      "cd x && sed -n '1,80p' skills/a/SKILL.md",
      'cat "my skills/SKILL.md" | head',
      'cat > SKILL.md',
      'echo cat SKILL.md',
      'tee notes <<EOF\ncat SKILL.md\nEOF',
    ];
    const steps = read(
      call('Read', { file_path: '/app/a.ts' }),
      ...commands.map((command) => call('Bash', { command })),
    );
    assert.deepEqual(
      only(steps, 'call').map(({ reads }) => reads),
      ['/app/a.ts', 'skills/a/SKILL.md', 'my skills/SKILL.md', undefined, undefined, undefined],
    );
  });

  it("tells the person's rejections and interruptions from other refusals", () => {
    const stops = (...records: object[]) => only(read(...records), 'rejection', 'interrupt');
    const rejected = (text: string) => [{ type: 'rejection', id: 't1', text }];
    const marked = { toolDenialKind: 'user-rejected' };

    assert.deepEqual(stops(failure(REFUSED, { ...marked, userFeedback: 'Use src' })), rejected('Use src'));
    assert.deepEqual(
      stops(
        failure(`${REFUSED} To tell you how to proceed, the user said:\nUse src\n\nNote: The user's next message may…`),
      ),
      rejected('Use src'),
    );
    assert.deepEqual(stops(failure(REFUSED), user('[Request interrupted by user for tool use]')), rejected(''));
    assert.deepEqual(stops(failure(REFUSED, { ...marked, toolCallEnded: 'stopped_during_run' })), [
      { type: 'interrupt' },
    ]);
    assert.deepEqual(stops(user('[Request interrupted by user]')), [{ type: 'interrupt' }]);
    assert.deepEqual(stops(failure('Ask first', { ...marked, permissionDecision: { source: 'config' } })), []);
    assert.deepEqual(stops(failure('Denied', { toolDenialKind: 'permission-rule' })), []);
  });

  it('counts each run of a hook once', () => {
    const steps = read(
      failure('PreToolUse:Bash hook error: [./guard.sh]: Not that\n'),
      attachment({
        type: 'hook_blocking_error',
        hookEvent: 'Stop',
        blockingError: { command: 'a', blockingError: 'Test' },
      }),
      { type: 'system', subtype: 'stop_hook_summary', hookInfos: [{ command: 'a' }, { command: 'b', durationMs: 7 }] },
      { type: 'system', subtype: 'stop_hook_summary', hookInfos: [{ command: 'a' }], hookErrors: ['[a]: Again'] },
    );
    assert.deepEqual(only(steps, 'hook'), [
      { type: 'hook', event: 'PreToolUse', command: './guard.sh', blocked: true, output: 'Not that' },
      { type: 'hook', event: 'Stop', command: 'a', blocked: true, output: 'Test' },
      { type: 'hook', event: 'Stop', command: 'b', blocked: false, ms: 7 },
      { type: 'hook', event: 'Stop', command: 'a', blocked: true, output: 'Again' },
    ]);
  });

  it('takes a stop hook from its feedback where no summary has it', () => {
    const feedback = 'Stop hook feedback:\n[a]: Again';
    const summary = {
      type: 'system',
      subtype: 'stop_hook_summary',
      hookInfos: [{ command: 'a' }],
      hookErrors: ['[a]: Again'],
    };
    const once = [{ type: 'hook', event: 'Stop', command: 'a', blocked: true, output: 'Again' }];
    assert.deepEqual(read(user(feedback)), once);
    assert.deepEqual(read(user(feedback), summary), once);
    assert.deepEqual(read(user(feedback, { isMeta: true }), summary), once);
  });

  it('counts steering, and a skill once however it was opened', () => {
    const opened = user('Base directory for this skill: /app/skills/ship\n\nShip it', { isMeta: true });
    const steps = read(
      attachment({ type: 'instructions', files: [{ path: '/app/CLAUDE.md' }] }),
      attachment({ type: 'nested_memory', path: '/app/db/CLAUDE.md' }),
      call('Skill', { skill: 'ship' }),
      opened,
      opened,
    );
    assert.deepEqual(
      only(steps, 'loaded').map(({ path, name }) => path ?? name),
      ['/app/CLAUDE.md', '/app/db/CLAUDE.md', 'ship', '/app/skills/ship/SKILL.md'],
    );
  });

  it("counts a message's tokens once, cached ones and a sidechain's included", () => {
    const usage = { input_tokens: 1, cache_read_input_tokens: 20, cache_creation_input_tokens: 300, output_tokens: 5 };
    const text = { type: 'text', text: 'Done' };
    const steps = read(
      assistant({ type: 'thinking' }, { id: 'm1', usage }),
      assistant(text, { id: 'm1', usage: { ...usage, output_tokens: 9 } }),
      assistant(text, { id: 'm2', usage }, { isSidechain: true }),
      assistant(text, { id: 'm3', usage, model: '<synthetic>' }),
    );
    assert.deepEqual([tokensIn(steps), only(steps, 'reply').length], [[642, 14], 1]);
  });

  it('passes over records that a resume or a fork wrote again', () => {
    const at = (second: number) => ({ uuid: `u${second}`, timestamp: `2027-01-04T10:00:0${second}.000Z` });
    const earlier = [user('One', at(1)), call('Bash', { command: 'ls' }, at(2))];
    const steps = read(user('Zero', { forkedFrom: {} }), ...earlier, ...earlier, user('One', at(3)));
    assert.deepEqual(
      steps.map(({ type }) => type),
      ['prompt', 'call', 'prompt'],
    );
  });

  it('passes over the copy of another session that a file opens with', () => {
    const records = [user('Old', { sessionId: 'old', cwd: '/app' }), user('New', { sessionId: 'new' })];
    const file = Scratch.folder({ 'old.jsonl': '' }).path('new.jsonl');
    const identity = claudeFormat.identify(file, () => JSON.stringify(records[0]), []);
    assert.deepEqual([identity?.id, promptsIn(readRecords(claudeFormat, records, identity?.memory))], ['new', ['New']]);
  });

  it('reports only records that it has never heard of, and survives odd ones', () => {
    const steps = read({ type: 'last-prompt' }, { type: 'user', message: 3 }, { type: 'assistant' }, { type: 'dream' });
    assert.deepEqual(steps, [{ type: 'unknown', record: 'dream' }]);
  });

  it('does without successful results and bookkeeping, and without nothing that only looks like them', () => {
    const result = { tool_use_id: 't1', type: 'tool_result', content: 'x'.repeat(5000) };
    const dispensable = [user([result]), { type: 'api-request-blob' }, { parentUuid: 'p', type: 'progress' }];
    const needed = [
      user([{ ...result, is_error: true }]),
      user('{"type":"progress"}'),
      { message: { content: [{ type: 'tool_use', input: { a: 1, type: 'progress' } }] }, type: 'assistant' },
    ];
    assert.deepEqual(
      dispensable.filter((record) => !isDropped(claudeFormat, record)),
      [],
    );
    assert.deepEqual(
      needed.filter((record) => isDropped(claudeFormat, record)),
      [],
    );
  });

  it("looks only in the folders of this repository's worktrees and subfolders", () => {
    const [projects] = claudeFormat.folders(['/my app', '/trees/b'], '/home');
    const entered = ['-my-app', '-my-app-db', '-trees-b', '-my-app/s1', '-my-app/s1/subagents'];
    const passed = ['-my-apple', '-other', '-my-app/memory', '-my-app/s1/tool-results'];
    assert.deepEqual(
      [...entered, ...passed].filter((folder) => projects?.enters(folder)),
      entered,
    );
    const held = ['-my-app/s1.jsonl', '-my-app/s1/subagents/agent-a.jsonl'];
    const files = [...held, '-other/s1.jsonl', '-my-app/s1/subagents/workflows/w/journal.jsonl'];
    assert.deepEqual(
      files.filter((file) => projects?.holds(file)),
      held,
    );
  });

  it('identifies a subagent by its parent, and a session whose first line is too long by its folder', () => {
    const identify = (file: string, opening: string) => claudeFormat.identify(file, () => opening, ['/app']);
    assert.deepEqual(identify('/p/-app/s1/subagents/agent-a.jsonl', '{"cwd":"/app","sessionId":"s1"}'), {
      id: 's1',
      cwd: '/app',
      isSubagent: true,
    });
    assert.deepEqual(stored(identify('/p/-app/s1.jsonl', `{"image":"${'x'.repeat(250_000)}`)), {
      id: 's1',
      cwd: '/app',
    });
    assert.equal(identify('/p/-app/s1.jsonl', '{"type":"mode"}'), undefined);
  });
});
