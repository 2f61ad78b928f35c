import assert from 'node:assert/strict';
import { dismiss, logSuggestions } from '../../src/inbox/decide';
import { logMiss } from '../../src/misses/log-miss';
import { linkTo } from '../../src/sessions/session';
import { LOG, missesIn } from '../misses/sample-log';
import { Scratch } from '../support/scratch';
import { inboxOf, saying, session, turn } from './sample-sessions';

const SEED = [
  saying('a', 'You deleted the seed data', 4),
  saying('b', 'Why did you delete the seed data again?', 9, 'codex'),
];
const LATER = saying('c', 'You deleted the seed data!', 12);

describe('the inbox', () => {
  let scratch: Scratch;
  beforeEach(() => (scratch = Scratch.repository()));
  const firstGroup = async (...sessions: typeof SEED) =>
    (await inboxOf(scratch, ...sessions))[0] ?? assert.fail('The inbox is empty.');

  it('groups a miss across agents, and ranks repeats, then rules, then bug reports', async () => {
    const bug = saying('d', 'The calendar is still broken, I get an error when I open it');
    const groups = await inboxOf(scratch, bug, saying('e', 'Never push to main.'), ...SEED);
    assert.deepEqual(
      groups.map(({ suggestions }) => suggestions.map(({ link }) => link?.session)),
      [['a', 'b'], ['e'], ['d']],
    );
  });

  it('logs a suggestion once when it is clicked twice', async () => {
    const group = await firstGroup(...SEED);
    await Promise.allSettled([1, 2].map(() => logSuggestions(scratch.project, LOG, group)));
    assert.deepEqual(
      missesIn(scratch.read(LOG)).map(({ times }) => times),
      [2],
    );
  });

  it('lists a correction that follows a dismissed stop, and none that follows a logged one', async () => {
    const stopped = turn('Build it', { rejections: [{ call: 'npm install', words: '' }] });
    const corrected = (id: string) => session(id, [stopped, turn('No, I told you to always use pnpm, never npm.')]);
    dismiss(scratch.project, await firstGroup(session('a', [stopped])));
    assert.match((await firstGroup(corrected('a'))).what, /always use pnpm/);
    await logSuggestions(scratch.project, LOG, await firstGroup(session('b', [stopped])));
    assert.deepEqual(await inboxOf(scratch, corrected('b')), []);
  });

  it('groups Japanese by its words', async () => {
    const groups = await inboxOf(
      scratch,
      saying('a', '勝手にシードデータを削除しないで'),
      saying('b', 'また勝手にシードデータを削除しましたね'),
    );
    assert.equal(groups.length, 1);
  });

  it('keeps apart complaints that share only the complaining', async () => {
    const groups = await inboxOf(
      scratch,
      saying('a', 'The calendar still does not work'),
      saying('b', 'The login still does not work'),
    );
    assert.equal(groups.length, 2);
  });

  it('logs each occurrence with its day and a link, and then lists it no more', async () => {
    assert.equal(await logSuggestions(scratch.project, LOG, await firstGroup(...SEED), 'Lost the fixtures'), 1);
    const [{ what, request, times, seen, links } = assert.fail()] = missesIn(scratch.read(LOG));
    assert.deepEqual(
      [what, request, times, seen],
      ['Lost the fixtures', 'Tidy the booking page', 2, ['2027-01-04', '2027-01-09']],
    );
    assert.deepEqual(links?.[1], { day: '2027-01-09', url: linkTo({ agent: 'codex', session: 'b', turn: 2 }) });
    assert.deepEqual(await inboxOf(scratch, ...SEED), []);
  });

  it('knows a logged miss again, however its row is worded', async () => {
    await logSuggestions(scratch.project, LOG, await firstGroup(...SEED), 'Lost the fixtures');
    const { miss, suggestions } = await firstGroup(...SEED, LATER);
    assert.deepEqual([miss, suggestions.length], [1, 1]);
  });

  it("adds to a row that was kept by hand, and leaves the row's words", async () => {
    await logMiss(scratch.project, LOG, { what: 'Deleted the seed data', request: 'Clean db/' });
    await logSuggestions(scratch.project, LOG, await firstGroup(...SEED));
    assert.deepEqual(
      missesIn(scratch.read(LOG)).map(({ what, request, times }) => [what, request, times]),
      [['Deleted the seed data', 'Clean db/', 3]],
    );
  });

  it('leaves out a turn that a row links to', async () => {
    await logMiss(scratch.project, LOG, {
      what: 'Other words',
      link: linkTo({ agent: 'kiro', session: 'c', turn: 2 }),
    });
    assert.deepEqual(await inboxOf(scratch, LATER), []);
  });

  it('dismisses for good, and suggests a later occurrence anew', async () => {
    dismiss(scratch.project, await firstGroup(...SEED));
    assert.deepEqual(await inboxOf(scratch, ...SEED), []);
    assert.equal((await firstGroup(...SEED, LATER)).suggestions.length, 1);
    assert.equal(scratch.has(LOG), false);
  });

  for (const padding of [0, 110, 5000]) {
    it(`lets no part of a secret into the log, after ${padding} characters`, async () => {
      const words = `You broke the login. ${'word '.repeat(padding / 5)} ghp_${'a1B2'.repeat(9)} is the token`;
      await logSuggestions(scratch.project, LOG, await firstGroup(saying('a', words)));
      assert.match(scratch.read(LOG), /You broke the login/);
      assert.doesNotMatch(scratch.read(LOG), /a1B2/);
    });
  }
});
