import assert from 'node:assert/strict';
import fc from 'fast-check';
import { MisslogError } from '../../src/project/errors';
import { fenceFor } from '../../src/project/wording';
import { jsonIn } from '../../src/runners/runner';
import { readCap } from '../../src/runners/spending';
import { savedLike, wholeFileIn } from '../../src/runners/whole-file';
import { answers } from '../support/answers';

describe("a model's answer", () => {
  it('gives JSON or a plain refusal', () => {
    fc.assert(
      fc.property(answers, (text) => {
        try {
          assert.equal(typeof jsonIn(text), 'object');
        } catch (error) {
          if (!(error instanceof MisslogError)) throw error;
        }
      }),
    );
  });

  it('gives back an object among talk, whatever its strings hold', () => {
    fc.assert(
      fc.property(answers, (reason) =>
        assert.deepEqual(jsonIn(`Here it is:\n${JSON.stringify({ reason }, null, 2)}\nDone.`), { reason }),
      ),
    );
  });

  it('gives back a fenced file, saved as it was', () => {
    fc.assert(
      fc.property(answers, (middle) => {
        const file = `first\n${middle}\nlast`;
        const saved = `\uFEFF${file}\n`.replaceAll('\n', '\r\n');
        const { text = '' } = wholeFileIn(`Sure.\n${fenceFor(file)}\n${file}\n${fenceFor(file)}`, file);
        assert.equal(savedLike(saved, text), saved);
      }),
    );
    assert.equal(wholeFileIn(`\`\`\`\n${' '.repeat(2 ** 20)}a\n\`\`\``, 'a').why, undefined);
  });
});

describe('a cost cap', () => {
  it('is the amount that was typed', () => {
    fc.assert(
      fc.property(fc.integer({ min: 1, max: 1e6 }), (count) =>
        assert.deepEqual(
          [readCap(`$${count / 100}`), readCap(`${count}k-tokens`)],
          [
            { amount: count / 100, unit: 'billed' },
            { amount: count * 1000, unit: 'tokens' },
          ],
        ),
      ),
    );
  });
});
