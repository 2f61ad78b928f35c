import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { workspaceKey } from '../../src/agents/kiro/workspace-key';
import { turnThatWrote } from '../../src/memories/origin';
import { openIndex } from '../../src/sessions/read-sessions';
import { Scratch } from '../support/scratch';
import { Transcript } from '../support/transcript';
import { claudeFile, KIRO_DATABASE, kiroDatabase, tracked } from './stores';

const FACT = 'The server listens on port 4000.';

describe('the turn that wrote a memory', () => {
  let scratch: Scratch;
  let file_path: string;
  const origin = async (title = 'port') => {
    const found = await turnThatWrote(scratch.project, await openIndex(scratch.project), await tracked(scratch, title));
    return found && `${found.session} ${found.turn}${found.isGuess ? '?' : ''}`;
  };
  beforeEach(() => {
    scratch = Scratch.repository();
    file_path = scratch.path(claudeFile(scratch, 'port.md'));
    scratch.write({ [file_path]: `${FACT}\n` });
  });

  it('is that of the write, not of a later read, failure or namesake', async () => {
    new Transcript(scratch)
      .prompt('Hello')
      .reply('Hi')
      .prompt('Remember the port')
      .call('Write', { file_path, content: FACT })
      .prompt('Look')
      .call('Read', { file_path })
      .call('Bash', { command: `grep "${FACT}" "${file_path}"` })
      .fails('Write', { file_path, content: FACT })
      .call('Write', { file_path: scratch.path('docs/port.md'), content: FACT });
    assert.equal(await origin(), 'one 2');
  });

  it('is the latest whose words are still there', async () => {
    const [first, second] = [new Transcript(scratch), new Transcript(scratch, 'two')];
    first.prompt('Remember').call('Write', { file_path, content: 'The server listens on port 3000.' });
    second.at = first.at;
    second.prompt('No').call('Edit', { file_path, old_string: '3000', new_string: '4000' });
    second.prompt('Again').call('Edit', { file_path, old_string: '4000', new_string: '5000' });
    assert.equal(await origin(), 'two 1');
  });

  it('is found for a shell command', async () => {
    new Transcript(scratch).prompt('Remember').call('Bash', { command: `cat > "${file_path}" <<'END'\n${FACT}\nEND` });
    assert.equal(await origin(), 'one 1');
  });

  it('is a guess where the words differ or the transcript is gone, and nothing from time alone', async () => {
    const transcript = new Transcript(scratch).prompt('Work').call('Bash', { command: 'ls' });
    assert.equal(await origin(), undefined);
    transcript.prompt('Remember').call('Write', { file_path, content: 'Something else entirely.' });
    assert.equal(await origin(), 'one 2?');
    rmSync(transcript.file);
    assert.equal(await origin(), 'one 2?');
  });

  it('is a guess in the session that the memory names', async () => {
    new Transcript(scratch, 'named').prompt('Work').reply('Done');
    new Transcript(scratch, 'other').prompt('Work').reply('Done');
    scratch.write({ [file_path]: `---\noriginSessionId: named\n---\n${FACT}\n` });
    assert.equal(await origin(), 'named 1?');
  });

  it('is found for a lesson that an agent recorded', async () => {
    scratch.write({ '.misslog/memory/lessons/a.md': `# ${FACT}\n` });
    new Transcript(scratch).prompt('Learn').call('Bash', { command: `npx misslog lesson "${FACT}"` });
    assert.equal(await origin(FACT), 'one 1');
  });

  it("is found for a row by what Kiro's tool was told", async () => {
    const payloads = [
      { type: 'user', content: 'Remember the port' },
      { type: 'tool_call', toolCallId: '1', toolName: 'memory', args: { command: 'add', content: FACT } },
      { type: 'user', content: 'What do you know?' },
      { type: 'tool_call', toolCallId: '2', toolName: 'memory', args: { command: 'search', query: FACT } },
    ];
    const session = `~/.kiro/sessions/${workspaceKey(scratch.root)}/sess_1`;
    scratch.write({
      [`${session}/session.json`]: { id: 'sess_1', workspacePaths: [scratch.root] },
      [`${session}/messages.jsonl`]: payloads.map((payload) => `${JSON.stringify({ payload })}\n`).join(''),
      [KIRO_DATABASE]: await kiroDatabase([
        { id: 'told', title: 'Told', content: FACT, session_id: 'sess_1' },
        { id: 'far', title: 'Far', session_id: 'sess_2' },
      ]),
    });
    assert.deepEqual([await origin('Told'), await origin('Far')], ['sess_1 1', undefined]);
  });
});
