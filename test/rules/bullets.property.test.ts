import assert from 'node:assert/strict';
import fc from 'fast-check';
import { HEADING, withBullet } from '../../src/rules/lessons-section';
import { sentencesIn } from '../../src/steering/sentences';

const LINES = [
  HEADING,
  HEADING,
  '',
  '',
  '# Top',
  '### Part',
  'Prose.',
  '- Old.',
  '  more',
  '1. One.',
  '   - Deep.',
  '> Quote.',
  '---',
  '```',
  '<!--',
  '-->',
  '    code',
  'a: b',
];

describe('a bullet in any file', () => {
  it('is read back as a rule, is added once, and takes no line away', () => {
    fc.assert(
      fc.property(
        fc.array(fc.constantFrom(...LINES), { maxLength: 8 }),
        fc.constantFrom('\n', '\r\n'),
        (lines, end) => {
          const after = withBullet(['Start.', '', ...lines].join(end), 'New rule.', []);
          assert.ok(
            sentencesIn(after).some(({ text }) => text === 'New rule.'),
            after,
          );
          assert.equal(withBullet(after, 'New rule.', []), after);
          const rest = after.split(end);
          for (const line of lines.filter(Boolean)) assert.ok(rest.splice(0, rest.indexOf(line) + 1).length > 0, line);
        },
      ),
      { numRuns: 500 },
    );
  });
});
