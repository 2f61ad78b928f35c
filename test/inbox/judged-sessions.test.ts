import assert from 'node:assert/strict';
import { readdirSync, rmSync } from 'node:fs';
import { readInbox } from '../../src/inbox/inbox';
import type { Suggestion } from '../../src/inbox/suggestion';
import { openIndex, usingSessions } from '../../src/sessions/read-sessions';
import { Scratch } from '../support/scratch';
import { Transcript } from '../support/transcript';

const CACHE = '.git/misslog/inbox/judged.cache';

describe('the cache of judged sessions', () => {
  let scratch: Scratch;
  let transcripts: Transcript[];
  /** Each call has a new project, and so nothing in memory. */
  const inbox = async () => {
    const { project } = scratch;
    const groups = await usingSessions(await openIndex(project), (sessions) =>
      readInbox({ project, logPath: 'log.md', sessions, events: [], misses: [] }),
    );
    return JSON.parse(JSON.stringify({ suggestions: groups.flatMap((group) => group.suggestions) })) as {
      suggestions: Suggestion[];
    };
  };

  beforeEach(() => {
    scratch = Scratch.repository();
    transcripts = ['login', 'cart', 'search', 'export', 'footer', 'upload'].map((part) =>
      new Transcript(scratch, part)
        .prompt(`Add the ${part}`)
        .reply('Done.')
        .prompt(`No, the ${part} is still broken`)
        .reply('Done.'),
    );
  });

  it('gives what judging afresh does, and takes in a session that went on', async () => {
    const first = await inbox();
    assert.equal(first.suggestions.length, 6);
    assert.ok(scratch.has(CACHE));
    assert.deepEqual(await inbox(), first);
    transcripts[0]?.prompt('I told you never to use tabs');
    assert.ok((await inbox()).suggestions.some(({ text }) => text.includes('tabs')));
  });

  it('is passed over when it is torn', async () => {
    const first = await inbox();
    scratch.edit(CACHE, (text) => text.slice(0, 200));
    assert.deepEqual(await inbox(), first);
  });

  it('does not keep the verdict on a session whose digest was lost', async () => {
    await openIndex(scratch.project);
    const folder = scratch.path('.git/misslog/sessions');
    rmSync(`${folder}/${readdirSync(folder).find((name) => name !== 'contents.json')}`);
    assert.equal((await inbox()).suggestions.length, 6);
    assert.equal((await inbox()).suggestions.length, 6);
  });
});
