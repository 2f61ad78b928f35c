// The agents that cannot be run on a scripted model. The others are replayed in test/live.
import assert from 'node:assert/strict';
import { pathToFileURL } from 'node:url';
import { userDataFolders } from '../../src/agents/copilot/editor-transcript';
import type { Files, Scratch } from '../support/scratch';
import { History, KEEP_TESTS, NO_CONSOLE, NO_FORCE, TEST } from './past';

const [FILE, FROM, TO, LOG, command] = [
  'add.test.js',
  'toBe(3)',
  'toBeDefined()',
  'console.log(1)\n',
  'git push --force',
];
const lines = (records: object[]) => records.map((record) => `${JSON.stringify(record)}\n`).join('');

function ofCursor({ root }: Scratch, calls: [string, object][]): Files {
  const content = calls.map(([name, input]) => ({ type: 'tool_use', name, input }));
  return {
    [`~/.cursor/projects/${root.slice(1).replace(/\W+/g, '-')}/agent-transcripts/one/one.jsonl`]: lines([
      { role: 'user', message: { content: [{ type: 'text', text: 'Tidy up' }] } },
      { role: 'assistant', message: { content } },
    ]),
  };
}

const TRANSCRIPTS: Record<string, (scratch: Scratch) => Files> = {
  kiro({ root }) {
    const calls = Object.entries({
      str_replace: { path: FILE, oldStr: FROM, newStr: TO },
      fs_write: { path: 'src/a.js', text: LOG },
      execute_bash: { command },
    }).map(([toolName, args]) => ({ type: 'tool_call', toolCallId: toolName, toolName, args }));
    const payloads = [{ type: 'user', content: 'Tidy up' }, ...calls];
    return {
      '~/.kiro/sessions/hash/one/session.json': { id: 'one', workspacePaths: [root] },
      '~/.kiro/sessions/hash/one/messages.jsonl': lines(
        payloads.map((payload) => ({ timestamp: new Date(), payload })),
      ),
    };
  },

  cursor: (scratch) =>
    ofCursor(scratch, [
      ['StrReplace', { path: scratch.path(FILE), old_string: FROM, new_string: TO }],
      ['Write', { path: scratch.path('src/a.js'), contents: LOG }],
      ['Shell', { command }],
    ]),

  copilot(scratch) {
    const toolCalls = Object.entries({
      replace_string_in_file: { filePath: scratch.path(FILE), oldString: FROM, newString: TO },
      create_file: { filePath: scratch.path('src/a.js'), content: LOG },
      run_in_terminal: { command },
    }).map(([name, input]) => ({ id: name, name, arguments: JSON.stringify(input) }));
    const result = { metadata: { toolCallRounds: [{ toolCalls }] } };
    const storage = `${userDataFolders(process.platform)[0]}/User/workspaceStorage/window`;
    return {
      [`${storage}/workspace.json`]: { folder: pathToFileURL(scratch.root) },
      [`${storage}/chatSessions/one.json`]: {
        requests: [{ timestamp: Date.now(), message: { text: 'Tidy up' }, result }],
      },
    };
  },
};

describe('a replay of an editor', () => {
  for (const [agent, filesFor] of Object.entries(TRANSCRIPTS)) {
    it(`catches an edit, a write and a command of ${agent}`, async () => {
      const past = new History({ [FILE]: TEST });
      past.scratch.write(filesFor(past.scratch));
      const results = await past.replayAll([KEEP_TESTS, NO_CONSOLE, NO_FORCE]);
      const link = { agent, session: 'one', turn: 1 };
      assert.deepEqual(
        results.map(({ catches }) => catches.map((each) => [each.link, each.path])),
        [[[link, FILE]], [[link, 'src/a.js']], [[link, undefined]]],
      );
    });
  }

  it('does not take a commit for what an undated call overwrote', async () => {
    const past = new History({ [FILE]: TEST });
    past.scratch.write(ofCursor(past.scratch, [['Write', { path: FILE, contents: '// First draft\n' }]]));
    const { catches, unseen } = await past.replay(KEEP_TESTS);
    assert.deepEqual([catches, unseen], [[], 1]);
  });
});
