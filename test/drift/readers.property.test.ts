import assert from 'node:assert/strict';
import fc from 'fast-check';
import { readPage } from '../../src/drift/docs/read-page';
import { parseHistory, withRun } from '../../src/drift/history-file';
import { mutated } from '../support/mutated';

const onWindows = (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
const withoutMarks = (text: string) => text.replace(/[\r\uFEFF]/g, '');

describe('reading any page of docs', () => {
  const sample =
    '---\na: b\n---\n# One `two`\n\n[a](b.md#c) <a href="d">e</a>\n\n```js\n[f](g)\n```\n<h2>H</h2>\n\n[i]: j\n';
  const pieces = ['[', '](', ')', '<!--', '-->', '```', '\n', '\n\n', '# ', '<h1>', '<a href="', '"', '~~', '|', '> '];

  it('keeps each line where it was, and reads CRLF and a byte order mark the same', () => {
    fc.assert(
      fc.property(mutated(sample, pieces).map(withoutMarks), (text) => {
        const [page, lines] = [readPage(text), text.split('\n').length];
        assert.equal(page.prose.split('\n').length, lines);
        assert.ok(page.links.every(({ line }) => line >= 1 && line <= lines));
        assert.deepEqual(readPage(onWindows(text)), page);
      }),
    );
  });

  it('gets through long runs of what is never closed', () => {
    for (const text of ['\n'.repeat(300_000), `<h1>${'<'.repeat(300_000)}`, `<div>${'<!--'.repeat(100_000)}`])
      assert.deepEqual(readPage(text).links, []);
  });
});

describe('reading any drift history', () => {
  const run = (year: number) => ({
    at: `${year}-01-04T09:00:00.000Z`,
    commit: 'abc1234',
    readings: [
      { id: 'dead-code', value: 3, better: 'lower' } as const,
      { id: 'size', value: null, better: 'lower', reason: 'it failed' } as const,
    ],
  });
  const texts = mutated(withRun(withRun(null, run(2025)), run(2026)), [
    '|',
    ';',
    '(',
    ')',
    ':',
    '\n',
    '<!--',
    '-->',
    '<<<<<<<',
  ])
    .map(withoutMarks)
    .filter((text) => !parseHistory(text).problems.some(({ severity }) => severity === 'error'));

  it('reads CRLF and a byte order mark the same', () => {
    fc.assert(
      fc.property(texts, (text) => assert.deepEqual(parseHistory(onWindows(text)).runs, parseHistory(text).runs)),
    );
  });

  it('adds a run that reads back, and loses none', () => {
    const runsIn = (text: string) => parseHistory(text).runs.map(({ at, readings }) => JSON.stringify([at, readings]));
    const [added = ''] = runsIn(withRun(null, run(2030)));
    fc.assert(
      fc.property(texts, (text) =>
        assert.deepEqual(runsIn(withRun(text, run(2030))).sort(), [...runsIn(text), added].sort()),
      ),
    );
  });

  it('gets through a long row of what is never closed', () => {
    for (const filling of [';', '(']) {
      const [only] = parseHistory(`| 2027-01-04 | - | a: 1; b: n/a ${filling.repeat(300_000)} |`).runs;
      assert.deepEqual(
        only?.readings.map(({ value }) => value),
        [1, null],
      );
    }
  });
});
