import assert from 'node:assert/strict';
import fc from 'fast-check';
import { boundedReply } from '../../src/mcp/bounded-reply';

describe('a reply to any answer', () => {
  it('gives a small one back as it is, whatever its texts and keys hold', () => {
    const texts = ['__proto__', '$&', '"\\', '\u001b[2J', '\0', '\n\0\n', '</script>', '\ud83d', '---\n'];
    const text = fc.array(fc.constantFrom(...texts), { maxLength: 3 }).map((parts) => parts.join(''));
    return fc.assert(
      fc.asyncProperty(fc.dictionary(text, fc.oneof(text, fc.array(text), fc.dictionary(text, text))), async (answer) =>
        assert.equal((await boundedReply(answer)).content[0].text, JSON.stringify(answer)),
      ),
      { numRuns: 50 },
    );
  });
});
