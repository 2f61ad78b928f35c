import assert from 'node:assert/strict';
import { parser } from '@lezer/markdown';
import fc from 'fast-check';
import { asMarkdown, inert, visible, withoutCommandLinks } from '../../src/editor/display/plain-text';

const PIECES = '$( ) zap [ ] ( command: COMMAND: x https://a.b < > <b> \\ * ` # ! | &lt; \u001B \u009B \u202E \0 \r \n';
const texts = fc.array(fc.constantFrom(' ', ...PIECES.split(' ')), { maxLength: 30 }).map((all) => all.join(''));

describe("users' text in the editor", () => {
  it('shows an escape, and all that stands in it', () => {
    assert.equal(visible('ls \u001B]0;; rm -rf x\u0007\r\n\tnext \u202E'), 'ls ␛]0;; rm -rf x␇\n\tnext \uFFFD');
  });

  it('never becomes an icon or a link, and reads as it did', () => {
    assert.equal(inert('$(rm x) [a](b)').replaceAll('\u200B', ''), '$(rm x) [a](b)');
    fc.assert(fc.property(texts, (text) => assert.doesNotMatch(inert(text), /\$\(|\]\(|[\p{Cc}\u202E]/u)));
  });

  it('is plain words in a hover', () => {
    const enter = ({ name }: { name: string }) => assert.match(name, /^(?:Document|Paragraph|Escape)$/);
    fc.assert(fc.property(texts, (text) => parser.parse(asMarkdown(text)).iterate({ enter })));
  });

  it('leaves a page as it is, but for its links to commands', () => {
    const page = '# Run this command: `ls`\n[docs](https://example.com)\n';
    assert.equal(withoutCommandLinks(page), page);
    fc.assert(fc.property(texts, (text) => assert.doesNotMatch(withoutCommandLinks(text), /command:\S/i)));
  });
});
