import assert from 'node:assert/strict';
import { launch } from '../../src/agents/formats/hook-dialect';
import type { Item } from '../../src/harness/item';
import { describeHits, type TrackedItem, withTrackRecord } from '../../src/harness/track-record';
import type { HistoryEvent } from '../../src/history/history';
import type { Miss } from '../../src/misses/entries';

const WHAT = 'Deleted the seed data';
const ADDED = '2027-01-09';

const base = { label: '', path: '', line: 1, applies: '', agents: [], problems: [] };
const guard: Item = { ...base, id: 'seed', kind: 'guard' };
const steering: Item = { ...base, id: 'AGENTS.md', kind: 'steering' };

/** An instant of the person's own day in January, so that the tests hold in every time zone. */
const at = (day: number, hour = 12) => new Date(2027, 0, day, hour).toISOString();
const caught = (when: string, item = guard.id): HistoryEvent => ({ type: 'caught', item, detail: 'rm', at: when });
const approved = ({ id }: Item): HistoryEvent => ({
  type: 'approved',
  item: id,
  what: WHAT,
  seenThatDay: 1,
  at: at(9),
});

function miss(seen: string[], ...items: Item[]): Miss {
  const mechanisms = items.map(({ id }) => ({ item: id, date: ADDED }));
  return { id: 1, request: '', what: WHAT, times: seen.length, costly: false, seen, fix: '', mechanisms, line: 3 };
}

function track(item: Item, misses: Miss[], events: HistoryEvent[]): TrackedItem {
  const [tracked] = withTrackRecord([item], misses, events);
  assert.ok(tracked);
  return tracked;
}

describe("an item's track record", () => {
  it('counts all of its own catches, and shows the latest', () => {
    const events = Array.from({ length: 60 }, (_, hour) => caught(at(1, hour)));
    const tracked = track(guard, [], [...events, caught(at(9), 'other')]);
    assert.deepEqual(
      [describeHits(tracked), tracked.history.length, tracked.history[0]?.at],
      ['caught 60', 50, at(1, 59)],
    );
  });

  it('has 0 hits only where hits are recorded', () => {
    const foreignHook: Item = { ...base, id: 'a#Stop', kind: 'hook', command: 'npm test' };
    assert.deepEqual(
      [guard, steering, foreignHook].map((item) => track(item, [], []).hits),
      [0, null, null],
    );
  });

  it('counts the runs of our hook by agent and moment, and says what went unchecked', () => {
    const hook: Item = { ...base, id: 'a#stop', kind: 'hook', command: launch('kiro', 'stop') };
    const tracked = track(
      hook,
      [],
      [
        { type: 'ran', agent: 'kiro', moment: 'stop', at: at(1) },
        { type: 'ran', agent: 'kiro', moment: 'stop', unchecked: 'saw no diff', at: at(2) },
        { type: 'ran', agent: 'kiro', moment: 'prompt', at: at(3) },
        { type: 'ran', agent: 'claude', moment: 'stop', at: at(4) },
      ],
    );
    assert.equal(describeHits(tracked), 'ran 2');
    assert.deepEqual(
      tracked.history.map(({ text }) => text),
      ['Ran, but saw no diff', 'Ran'],
    );
  });

  const both = miss([], guard, steering);
  const counts: [name: string, item: Item, misses: Miss[], events: HistoryEvent[], count: number][] = [
    ['days before it was added', guard, [miss(['2027-01-04', ADDED], guard)], [], 0],
    ['days after it was added', guard, [miss(['2027-01-04', '2027-01-10', '2027-02-01'], guard)], [], 2],
    ['a repeat later on the day of approval', guard, [miss([ADDED, ADDED], guard)], [approved(guard)], 1],
    ['a repeat that day, with no approval on record', guard, [miss([ADDED, ADDED], guard)], [], 0],
    ['dates that are no days', guard, [miss(['last week', '2027', '2027-Q3'], guard)], [], 0],
    ["another item's row", guard, [miss(['2027-01-10'], steering)], [], 0],
    ['its own catches', guard, [both], [caught(at(10))], 0],
    ['what its paired guard caught since', steering, [both], [caught(at(8)), caught(at(10))], 1],
    ['one catch, paired in two rows', steering, [both, { ...both, id: 2 }], [caught(at(10))], 1],
    ['a catch hours before approval', steering, [both], [caught(at(9, 8)), approved(steering), caught(at(9, 15))], 1],
  ];
  for (const [name, item, misses, events, count] of counts) {
    it(`counts ${count} against ${item.kind} for ${name}`, () => {
      assert.equal(track(item, misses, events).misses, count);
    });
  }

  it('merges the log and the events, the latest first', () => {
    const events = [caught(at(9, 15)), caught(at(12, 9)), caught(at(12, 8))];
    const { history } = track(guard, [miss(['2027-01-11'], guard)], events);
    assert.deepEqual(
      history.map((event) => [event.type, event.at, event.logLine]),
      [
        ['caught', at(12, 9), undefined],
        ['caught', at(12, 8), undefined],
        ['missed', '2027-01-11', 3],
        ['caught', at(9, 15), undefined],
        ['added', ADDED, 3],
      ],
    );
  });
});
