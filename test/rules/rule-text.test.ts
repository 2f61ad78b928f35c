import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { parser } from '@lezer/markdown';
import fc from 'fast-check';
import { withBullet } from '../../src/rules/lessons-section';
import { ruleText } from '../../src/rules/rule-text';
import { Scratch } from '../support/scratch';
import { place } from './placing';

const HEADING = '## Lessons from the miss log';

describe("a rule's text", () => {
  const cases = {
    'Read @docs/a.md, then stop.': 'Read `@docs/a.md`, then stop.',
    'Mail a@b.co or (@team) or *@x': 'Mail a@b.co or (&#64;team) or \\*&#64;x',
    'Use `npm i @types/node` and a | b': 'Use `npm i` `@types/node` and a | b',
    'Say `a @b`, @c and `': 'Say a &#64;b, &#64;c and \\`',
    'See #[[file:.env]] and `#[[file:a]]`': 'See #\\[[file:.env]] and #\\[\\[file:a]]',
    '<!-- hidden --> **loud**': '\\<!-- hidden --> \\*\\*loud\\*\\*',
    'One\r\n---\ninclusion: manual\0\n```': 'One --- inclusion: manual \\`\\`\\`',
    '# Title': '\\# Title',
    '1. First': '1\\. First',
    '--force is out': '\\--force is out',
  };
  for (const [text, written] of Object.entries(cases))
    it(`stays text: ${JSON.stringify(text)}`, () => assert.equal(ruleText(text), written));

  it('is one bullet of plain words and code spans, whatever it holds', () => {
    const pieces = fc.constantFrom(...'` `` * _ - + # > < ! [ ] ( ) @ \\ | ~ & ; : . 1 a b/c'.split(' '), ' ', '\n');
    const plain =
      /^(?:Document|BulletList|ListItem|ListMark|Paragraph|InlineCode|CodeMark|Escape|Entity|Link|Image|LinkMark|LinkLabel)$/;
    fc.assert(
      fc.property(fc.string({ unit: pieces, maxLength: 12 }), (text) => {
        fc.pre(text.trim() !== '');
        const names: string[] = [];
        parser.parse(`- ${ruleText(text)}`).iterate({ enter: ({ name }) => void names.push(name) });
        assert.deepEqual(
          [names.filter((name) => !plain.test(name)), names.filter((name) => name === 'ListItem').length],
          [[], 1],
        );
      }),
      { numRuns: 5000 },
    );
  });

  it('cannot be empty', () => assert.throws(() => ruleText(' \n'), /needs some text/));
});

describe('adding a bullet', () => {
  const added = `\n${HEADING}\n\n- New.\n`;
  const cases: Record<string, [string, string]> = {
    'ends the last line': ['Text', `Text\n${added}`],
    'closes an open fence': ['````sh\nrun\n```\n', `\`\`\`\`sh\nrun\n\`\`\`\n\`\`\`\`\n${added}`],
    'closes an open comment': ['<!-- to do\n', `<!-- to do\n-->\n${added}`],
    'takes no example for the section': [`~~~\n${HEADING}\n~~~\n`, `~~~\n${HEADING}\n~~~\n${added}`],
    'joins the list, wherever it stands': [
      `${HEADING}\n\n* Old,\n  and long.\n\nEnd\n\n## Next\n`,
      `${HEADING}\n\n* Old,\n  and long.\n* New.\n\nEnd\n\n## Next\n`,
    ],
    'starts the list again': [`${HEADING}\nProse\n`, `${HEADING}\n\n- New.\n\nProse\n`],
  };
  for (const [title, [before, after]] of Object.entries(cases)) {
    it(title, () => {
      assert.equal(withBullet(before, 'New.', []), after);
      const asWindows = (text: string) => `\uFEFFTop\n\n${text}`.replaceAll('\n', '\r\n');
      assert.equal(withBullet(asWindows(before), 'New.', []), asWindows(after));
    });
  }

  it('keeps UTF-16', async () => {
    const scratch = Scratch.repository({ 'AGENTS.md': Buffer.from('\uFEFF# é\r\n', 'utf16le') });
    await place(scratch, 'codex');
    assert.match(
      readFileSync(scratch.path('AGENTS.md'), 'utf16le'),
      /^\uFEFF# é\r\n\r\n## Lessons.*\r\n\r\n- Ask first/,
    );
  });
});
