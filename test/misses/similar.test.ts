import assert from 'node:assert/strict';
import { similarityTo } from '../../src/misses/similar';
import { missesIn, shortLog } from './sample-log';

const LOGGED = [
  'The agent deleted db/seed/rooms.sql',
  "Lowered a property test's runs",
  'Said done, but no row was stored',
  'エージェントがテストを削除した',
  'Deleted a failing test',
];

describe('similar misses', () => {
  const rank = similarityTo(missesIn(shortLog(...LOGGED.map((what, index) => `| ${index + 1} | | ${what} | 1 | |`))));

  const CASES: [typed: string, first: number, likelySame: boolean][] = [
    ['deleted db/seed/rooms.sql again', 1, true],
    ['deleted db/seed/users.sql', 1, false],
    ['lowering the runs of property tests', 2, true],
    ['lowered proprty test runs', 2, true],
    ['prop', 2, false],
    ['deletes failing tests', 5, true],
    ['テストを削除', 4, true],
  ];
  for (const [typed, first, likelySame] of CASES) {
    it(`puts #${first} first for "${typed}"`, () => {
      const [best] = rank(typed);
      assert.deepEqual([best?.miss.id, best?.likelySame], [first, likelySame]);
    });
  }

  it('puts the likely same miss above one that only scores higher', () => {
    const rows = ['Push push push, then lint, lint, lint: docs, types, notes, tags', 'Pushd lintt'];
    const ranked = similarityTo(missesIn(shortLog(...rows.map((what) => `| | | ${what} | 1 | |`))))('push lint');
    assert.deepEqual(
      ranked.map(({ miss, likelySame }) => [miss.id, likelySame]),
      [
        [2, true],
        [1, false],
      ],
    );
  });

  for (const typed of ['', 'the agent', 'prop zebra', 'pushed to main without a test or any review']) {
    it(`offers nothing for "${typed}"`, () => assert.deepEqual(rank(typed), []));
  }
});
