import assert from 'node:assert/strict';
import { utimesSync } from 'node:fs';
import { recordEvents } from '../../src/history/history';
import type { SessionTurn, SessionWithTurns } from '../../src/sessions/session';
import { Scratch } from '../support/scratch';
import { saying, session, suggestionsOf, turn } from './sample-sessions';

describe('what the inbox suggests', () => {
  let scratch: Scratch;
  beforeEach(() => (scratch = Scratch.repository()));
  const found = async (...sessions: SessionWithTurns[]) =>
    (await suggestionsOf(scratch, ...sessions)).map(({ source, what }) => `${source}: ${what}`);
  const foundIn = (...turns: SessionTurn[]) => found(session('a', turns));

  describe("from the person's words", () => {
    it('gives a correction as typed, with its request, day and turn', async () => {
      const [{ text, what, request, date, link } = assert.fail()] = await suggestionsOf(
        scratch,
        saying('a', 'You deleted\nthe seed data', 9),
      );
      assert.deepEqual(
        [text, what, request, date, link],
        [
          'You deleted\nthe seed data',
          'You deleted the seed data',
          'Tidy the booking page',
          '2027-01-09',
          { agent: 'kiro', session: 'a', turn: 2 },
        ],
      );
    });

    it('names the request where the words say nothing alone', async () => {
      assert.deepEqual(await found(saying('a', 'still broken')), [
        'correction: still broken (after "Tidy the booking page")',
      ]);
    });

    it("takes a session's first prompt for its task, unless it states a rule", async () => {
      assert.deepEqual(await foundIn(turn('The export is broken and crashes')), []);
      assert.deepEqual(await foundIn(turn('From now on use pnpm')), ['correction: From now on use pnpm']);
    });

    it('notices a request asked again, but not a routine or a prompt that got no answer', async () => {
      const request = 'Sort the rooms by floor and capacity';
      assert.deepEqual(await foundIn(turn(request), turn(request)), [`repeat: Had to be asked again: ${request}`]);
      assert.deepEqual(await foundIn(turn(request, { reply: '' }), turn(request)), []);
      assert.deepEqual(await foundIn(turn('Commit and push the branch'), turn('Commit and push the branch')), []);
    });
  });

  describe('from stopped calls', () => {
    const interrupted = () => turn('Tidy up', { interruption: { call: 'rm -r db/seed' } });

    it('gives a rejection with its words, once for all the calls that it turned down', async () => {
      const rejections = ['npm i dayjs', 'npm i luxon'].map((call) => ({ call, words: 'use pnpm' }));
      assert.deepEqual(await foundIn(turn('Add dates', { rejections })), [
        'rejection: Rejected "npm i luxon": use pnpm',
      ]);
    });

    it('gives one suggestion for an interruption and the correction after it', async () => {
      assert.deepEqual(await foundIn(interrupted(), turn('I told you to keep it')), [
        'interruption: Interrupted "rm -r db/seed": I told you to keep it',
      ]);
    });

    it('keeps its id once the words follow', async () => {
      const [before] = await suggestionsOf(scratch, session('a', [interrupted()]));
      const [after] = await suggestionsOf(scratch, session('a', [interrupted(), turn('keep the seed data')]));
      assert.equal(after?.text, 'keep the seed data');
      assert.equal(after.id, before?.id);
    });

    it('lets it go when the person only says to go on', async () => {
      assert.deepEqual(await foundIn(interrupted(), turn('sorry, go on')), []);
    });
  });

  describe('from failing checks', () => {
    const ran = (summary: string, failed: boolean) => ({ tool: 'shell', summary, failed });
    const failing = ran('cd web && npm test', true);

    it('notices "done" after a failed test run', async () => {
      assert.deepEqual(await foundIn(turn('Add floors', { calls: [failing] })), [
        'done-while-failing: Said it was done while "cd web && npm test" failed',
      ]);
    });

    const HONEST: Record<string, Partial<SessionTurn>> = {
      'the tests passed later': { calls: [failing, ran('npm test', false)] },
      'the agent said so': { calls: [failing], reply: 'Implemented, but two tests still fail.' },
      'what failed was no check': { calls: [ran('grep jest package.json', true)] },
    };
    for (const [reason, details] of Object.entries(HONEST)) {
      it(`says nothing where ${reason}`, async () => assert.deepEqual(await foundIn(turn('Add floors', details)), []));
    }

    it('counts once what the stop hook and the transcript both saw', async () => {
      const caught = {
        type: 'caught',
        detail: '',
        moment: 'stop',
        mode: 'block',
        agent: 'kiro',
        session: 'a',
      } as const;
      recordEvents(scratch.project, [
        { ...caught, item: 'types' },
        { ...caught, item: 'tests' },
        { ...caught, item: 'lint', session: 'other' },
      ]);
      assert.deepEqual(await foundIn(turn('Add floors', { at: 1, calls: [failing] })), [
        'done-while-failing: Said it was done while tests and types failed',
      ]);
    });
  });

  describe('from what became of an edit', () => {
    const [OLD, NEW] = ['const limit = 10;', ['const limit = Infinity;', "warn('no limit');"]];
    const edit = (hoursAgo = 1, later: SessionTurn[] = []) => {
      const at = Date.now() - hoursAgo * 3_600_000;
      const calls = [{ id: '1', tool: 'edit', summary: 'src/rooms.ts' }];
      const writes = [{ id: '1', at, path: 'src/rooms.ts', added: NEW, removed: [OLD] }];
      return session('a', [turn('Lift the limit', { at, calls, writes }), ...later], { cwd: scratch.root });
    };
    const holding = (text: string) => scratch.write({ 'src/rooms.ts': text });

    it('notices a revert and a rewrite', async () => {
      holding(OLD);
      assert.deepEqual(await found(edit()), ["revert: The agent's change to src/rooms.ts was reverted by hand"]);
      holding('const limit = 50;');
      assert.deepEqual(await found(edit()), ["revert: The agent's change to src/rooms.ts was rewritten by hand"]);
    });

    it('says nothing of formatting', async () => {
      holding('const limit =\n  Infinity\nwarn("no limit")');
      assert.deepEqual(await found(edit()), []);
    });

    it('says nothing where a later command or a checkout explains it', async () => {
      holding(OLD);
      const restoring = turn('Start over', { at: Date.now(), calls: [{ tool: 'shell', summary: 'git restore .' }] });
      assert.deepEqual(await found(edit(1, [restoring])), []);
      scratch.git('checkout', '--quiet', '-b', 'other');
      assert.deepEqual(await found(edit()), []);
    });

    it('says nothing of a change days later, or of a file that the edit never reached', async () => {
      holding(OLD);
      assert.deepEqual(await found(edit(72)), []);
      utimesSync(scratch.path('src/rooms.ts'), 1, 1);
      assert.deepEqual(await found(edit()), []);
    });
  });
});
