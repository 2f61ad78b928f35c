import assert from 'node:assert/strict';
import { readMessages } from '../../../src/agents/cursor/transcript-messages';
import { Scratch } from '../../support/scratch';
import { foundFor } from './found-transcripts';
import { only, promptsIn, stored } from './read-records';

const lines = (...records: object[]) => records.map((record) => `${JSON.stringify(record)}\n`).join('');
const user = (text: string) => ({ role: 'user', message: { content: [{ type: 'text', text }] } });
const assistant = (...content: object[]) => ({ role: 'assistant', message: { content } });

describe("Cursor's transcripts", () => {
  it('reads a turn, up to a torn line', () => {
    const text = lines(
      user('<timestamp>Monday, Jan 4, 2027, 1:06 PM (UTC+5:30)</timestamp>\n<user_query>\nRun it\n</user_query>'),
      assistant(
        { type: 'text', text: 'Running.\n\n[REDACTED]' },
        { type: 'tool_use', name: 'Shell', input: { command: 'make' } },
      ),
      { type: 'turn_ended', status: 'error', error: 'User aborted request' },
      { type: 'weather' },
    );
    assert.deepEqual(stored(readMessages(`${text}{"role":"us`)), [
      { type: 'prompt', text: 'Run it', at: Date.parse('2027-01-04T07:36:00Z') },
      { type: 'reply', text: 'Running.' },
      { type: 'call', tool: 'Shell', summary: 'make', action: { kind: 'shell', script: 'make' } },
      { type: 'interrupt' },
      { type: 'state', state: 'done' },
      { type: 'unknown', record: 'weather' },
    ]);
  });

  it('takes only what the person typed for a prompt', () => {
    const text = lines(
      user(
        '<attached_files>\nconst tag = "<user_query>";\n</attached_files>\n<user_query>Use <b>tabs</b></user_query>',
      ),
      user('<user_query>Briefly inform the user about the task result and go on.</user_query>'),
      user('<system_reminder>Do not stop</system_reminder>'),
      user('Without tags'),
    );
    assert.deepEqual(promptsIn(readMessages(text)), ['Use <b>tabs</b>', 'Without tags']);
  });

  it('sees the skills that were attached or read', () => {
    const steps = readMessages(
      lines(
        user('<manually_attached_skills>\nSkill Name: ship\nPath: /s/ship/SKILL.md\n</manually_attached_skills>'),
        assistant({ type: 'tool_use', name: 'Read', input: { path: '/s/review/SKILL.md' } }),
      ),
    );
    assert.deepEqual(
      only(steps, 'loaded', 'call').map((step) => (step.type === 'call' ? step.reads : step.path)),
      ['/s/ship/SKILL.md', '/s/review/SKILL.md'],
    );
  });

  it('reads the older plain text', () => {
    const text = [
      ...['user:', '<user_query>', 'Add a note', '</user_query>', '', 'assistant:', '[Thinking] Where?', '  Here.'],
      ...['Adding it.', '[Tool call] Write', '  path: notes.md', '  contents: one', '  path: two', ''],
      ...['[Tool result] Write', '  Written', '', 'Added.', '', 'user:', 'Thanks'],
    ].join('\r\n');
    assert.deepEqual(stored(readMessages(text)), [
      { type: 'prompt', text: 'Add a note' },
      { type: 'reply', text: 'Adding it.' },
      { type: 'call', tool: 'Write', summary: 'notes.md', action: { kind: 'write', path: 'notes.md' } },
      { type: 'reply', text: 'Added.' },
      { type: 'prompt', text: 'Thanks' },
    ]);
  });

  it("finds the sessions of the root, its subfolders and subagents, and not a neighbour's", async () => {
    const scratch = Scratch.folder({ 'web.ui/src/a.ts': '', 'api/a.ts': '' });
    const project = (suffix: string) => `~/.cursor/projects/${scratch.root.slice(1).replace(/\W+/g, '-')}${suffix}`;
    scratch.write({
      [project('/agent-transcripts/a/a.jsonl')]: '',
      [project('/agent-transcripts/a/subagents/z.jsonl')]: '',
      [project('/agent-transcripts/b.jsonl')]: '',
      [project('/agent-transcripts/b.txt')]: '',
      [project('/terminals/1.txt')]: '',
      [project('-web-ui-src/agent-transcripts/c.txt')]: '',
      [project('-old/agent-transcripts/d.jsonl')]: '',
      [project('-api/agent-transcripts/e.jsonl')]: '',
      [project('-api/.workspace-trusted')]: { workspacePath: `${scratch.root}-api` },
    });
    assert.deepEqual(await foundFor('cursor', scratch.root), [
      { id: 'c', cwd: scratch.path('web.ui/src') },
      { id: 'a', cwd: scratch.root },
      { id: 'b', cwd: scratch.root },
      { id: 'a', cwd: scratch.root, isSubagent: true },
    ]);
  });
});
