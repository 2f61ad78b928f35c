import assert from 'node:assert/strict';
import fc from 'fast-check';
import { sentencesIn } from '../../src/steering/sentences';

const meantIn = (...lines: string[]) => sentencesIn(lines.join('\n')).map(({ meant }) => meant);

describe('the sentences of steering', () => {
  const STEERING = [
    '---',
    'description: Never edit this.',
    '---',
    '# Rules',
    '',
    'Keep it small, e.g. one job a file. **Never** edit',
    '`db/a. B` (miss #3).',
    '',
    '<!-- Never do that. -->',
    '```sh',
    'Never run this.',
    '```',
    '- [ ] Use [pnpm](https://pnpm.io). (misses #4, #12)',
    '',
  ];

  it('are the same with a no-break space after each bullet', () => {
    const lines = ['## Never:', '- edit the seed', '- skip a test', '1. Use pnpm.'];
    assert.deepEqual(meantIn(...lines.map((line) => line.replace(' ', '\u00A0'))), meantIn(...lines));
  });

  for (const [name, opening, lineEnd] of [
    ['LF', '', '\n'],
    ['CRLF and a byte order mark', '\uFEFF', '\r\n'],
    ['CR', '', '\r'],
  ] as const) {
    it(`are found with their places and citations, in ${name}`, () => {
      const found = sentencesIn(opening + STEERING.join(lineEnd));
      assert.deepEqual(
        found.map(({ text, meant, line, endLine, misses }) => [text, meant, line, endLine, misses]),
        [
          ['Rules', 'Rules', 4, 4, []],
          ['Keep it small, e.g. one job a file.', 'Keep it small, e.g. one job a file.', 6, 6, []],
          [`**Never** edit${lineEnd}\`db/a. B\` (miss #3).`, 'Never edit `db/a. B`.', 6, 7, [3]],
          ['Use [pnpm](https://pnpm.io). (misses #4, #12)', 'Use pnpm.', 13, 13, [4, 12]],
        ],
      );
    });
  }

  const MEANINGS: [lines: string[], last: string][] = [
    [['Never:', '- Edit `a`'], 'Never edit `a`'],
    [["## 🚫 Don't", '1. Use `var`'], 'Never use `var`'],
    [['**You must NOT:**', '', '* push to main'], 'Never push to main'],
    [['Do not edit these files:', '- `a.ts`'], 'Never edit `a.ts`'],
    [['Do not edit generated files:', '- `a.ts`'], 'Never manually edit `a.ts`'],
    [['## Protected files', '- `a.ts`'], 'Never edit `a.ts`'],
    [['Never:', '- Git:', '  - Force push'], 'Never force push'],
    [['Always:', '- Run the tests'], 'Always run the tests'],
    [['- ❌ Use `any`'], 'Never use `any`'],
    [['## 禁止事項', '- `any` の使用'], '禁止: `any` の使用'],
    [['| Do | Don’t |', '|---|---|', '| Use `let` | Use `var` |'], 'Never use `var`'],
    [['## Never', '- Do not use `var`'], 'Do not use `var`'],
    [['## Never', '- Use `var`. Use `let`.'], 'Use `let`.'],
    [['Never:', '- eval', '  - Use `JSON.parse()`'], 'Use `JSON.parse()`'],
    [['## Never', '- Use `var`', '## Style', '- Use `let`'], 'Use `let`'],
    [['Never:', '- Use `var`', '', 'The rest is up to you.', '- Use `let`'], 'Use `let`'],
    [["## Do's and Don'ts", '- Use `let`'], 'Use `let`'],
    [['## Backend', '### Style', '- No `any`'], 'Backend: No `any`'],
    [['# Booking API', '- No `any`'], 'No `any`'],
    [['When releasing:', '- Never push to main'], 'When releasing: Never push to main'],
    [['<rules>', '- Never edit `a`', '</rules>', '<example>', 'Never b.', '</example>'], 'Never edit `a`'],
    [['> Never edit', '> __init__.py or src/**/*.ts'], 'Never edit __init__.py or src/**/*.ts'],
    [['Use pnpm', 'Never edit app/[id]/page.tsx'], 'Never edit app/[id]/page.tsx'],
    [['pnpmを使う。anyは禁止。'], 'anyは禁止。'],
    [['- Use pnpm', '- ~~Never edit `a`~~'], 'Use pnpm'],
  ];
  for (const [lines, last] of MEANINGS) {
    it(`read ${JSON.stringify(lines.join('\n'))}`, () => assert.equal(meantIn(...lines).at(-1), last));
  }

  it('carry an exception that follows, in the paragraph, beneath or in the next item', () => {
    for (const separator of [' ', '\n  - ', '\n- ']) {
      assert.equal(meantIn(`- No \`any\`.${separator}Exception: tests.`)[0], 'No `any`. Exception: tests.');
    }
  });

  it('are exact, ordered slices of any text', () => {
    const pieces = [
      'Never a',
      '. ',
      '\n',
      '\r\n',
      '\n\n',
      '- ',
      '# ',
      '**',
      '`',
      '|',
      '|---|',
      '> ',
      '[a](b)',
      '\\*',
      '。',
      '\t',
    ];
    const texts = fc.array(fc.constantFrom(...pieces), { maxLength: 40, size: 'max' }).map((parts) => parts.join(''));
    const holds = (markdown: string) =>
      sentencesIn(markdown).every(
        ({ text, start, end, line }, index, all) =>
          text === markdown.slice(start, end) &&
          text === text.trim() &&
          start >= (all[index - 1]?.end ?? 0) &&
          line === markdown.slice(0, start).split('\n').length,
      );
    fc.assert(fc.property(texts, holds), { seed: 1, numRuns: 1000 });
  });
});
