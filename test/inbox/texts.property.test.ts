import assert from 'node:assert/strict';
import fc from 'fast-check';
import { maskSecrets } from '../../src/inbox/mask-secrets';
import { headline, proseOf } from '../../src/inbox/reported/excerpt';
import { lessonsIn } from '../../src/inbox/reported/lesson-entries';
import { judgeWords } from '../../src/inbox/words/judge-words';
import { floodsOf, mutated, withOtherLineEnds } from '../support/saved-texts';

const LESSONS = mutated(
  '# Lessons\n\n## 2027-01-04: Seed\n\n**Mistake:** Edited the seed\n**Rule:** Write a migration\n',
  '# Mistakes\n\n- Used npm\n- 問題：テストを消した\n\n| Date | Problem | Fix |\n|-|-|-|\n| 2027-01-02 | Pushed | Ask |\n',
);
const KEY = 'AKIAIOSFODNN7ABCDEFG';

describe('what the inbox reads', () => {
  it('holds the same lessons with any line ends, and behind a byte order mark', () => {
    fc.assert(
      fc.property(LESSONS, (text) => {
        for (const saved of [...withOtherLineEnds(text), `\uFEFF${text}`])
          assert.deepEqual(lessonsIn(saved, true), lessonsIn(text, true));
      }),
      { numRuns: 100 },
    );
  });

  it('is read in one pass', () => {
    for (const flood of floodsOf(' ', '![')) assert.equal(lessonsIn(`- ${proseOf(flood)}`, true).length, 1);
  });

  it('has a score from 0 to 1', () => {
    fc.assert(
      fc.property(mutated('No, I told you it still fails', 'まだ動かない'), fc.string(), (text, reply) => {
        const { score } = judgeWords(text, reply);
        return score > 0 && score < 1;
      }),
    );
  });

  it('shows no part of a key, wherever its line is cut', async () => {
    await fc.assert(
      fc.asyncProperty(fc.nat({ max: 100 }), mutated(' and more'), async (words, rest) => {
        assert.doesNotMatch(await maskSecrets(headline(`${'a '.repeat(words)}${KEY} ${rest}`)), /AKIA/);
      }),
      { numRuns: 60 },
    );
  });
});
