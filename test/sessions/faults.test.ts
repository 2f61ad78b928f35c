import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, rmSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs';
import { readInbox } from '../../src/inbox/inbox';
import { openIndex, usingSessions } from '../../src/sessions/read-sessions';
import { Scratch } from '../support/scratch';
import { Transcript } from '../support/transcript';

describe('sessions and their inbox', () => {
  let scratch: Scratch;
  const WORDS = ['cart', 'export', 'footer', 'login', 'search'].map((part) => `No, the ${part} is still broken`);
  const suggested = async () => {
    const { project } = scratch;
    const groups = await usingSessions(await openIndex(project), (sessions) =>
      readInbox({ project, logPath: 'log.md', sessions, events: [], misses: [] }),
    );
    return groups.flatMap(({ suggestions }) => suggestions.map(({ text }) => text)).sort();
  };
  const pipeAt = (file: string) => void execFileSync('mkfifo', [file]);

  beforeEach(() => {
    scratch = Scratch.folder();
    scratch.git('init', '--quiet');
    for (const [id, words] of WORDS.entries())
      new Transcript(scratch, `${id}`).prompt('Go').reply('Done.').prompt(words);
  });

  const DAMAGE: Record<string, (file: string, text: string) => void> = {
    'cut off': (file, text) => writeFileSync(file, text.slice(0, text.length / 2)),
    'of the wrong shape': (file) => writeFileSync(file, '{"version":1,"summary":[],"summaries":[{}]}'),
    'wrong deep inside': (file, text) =>
      writeFileSync(file, text.replace(/"(prompt|text|usage)":/g, '"$1":null,"was":')),
    'a folder': (file) => mkdirSync(file),
    'a pipe': pipeAt,
  };
  for (const [name, damage] of Object.entries(DAMAGE)) {
    it(`are read again where each stored file is ${name}`, async () => {
      await suggested();
      for (const folder of ['sessions', 'inbox'].map((each) => scratch.path(`.git/misslog/${each}`))) {
        for (const file of readdirSync(folder).map((each) => `${folder}/${each}`)) {
          const text = scratch.read(file);
          rmSync(file);
          damage(file, text);
        }
      }
      assert.deepEqual(await suggested(), WORDS);
    });
  }

  it('are read where no index can be stored', async () => {
    scratch.write({ '.git/misslog/sessions': '', '.git/misslog/inbox': '' });
    assert.deepEqual(await suggested(), WORDS);
  });

  it("are not hidden by what else is in the agents' folders", async () => {
    const odd = new Transcript(scratch, 'odd').append('{"cwd":"\\x"}\n');
    pipeAt(odd.file.replace('odd', 'pipe'));
    const subagents = odd.file.replace('.jsonl', '/subagents');
    mkdirSync(subagents, { recursive: true });
    for (const name of ['a', 'b']) symlinkSync('.', `${subagents}/${name}`);
    const huge = '~/.gemini/tmp/app/chats/session-a.json';
    scratch.write({
      '~/.copilot/session-state/a/events.jsonl': '{}\n',
      '~/.copilot/session-state/a/workspace.yaml/file': '',
      '~/.kiro/sessions/cli/a.jsonl': '{}\n',
      '~/.gemini/tmp/app/.project_root': scratch.root,
      [huge]: '{"sessionId":"a"',
    });
    truncateSync(scratch.path(huge), 600 * 2 ** 20);
    pipeAt(scratch.path('~/.kiro/sessions/cli/a.json'));
    assert.deepEqual(await suggested(), WORDS);
  });
});
