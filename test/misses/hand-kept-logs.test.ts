import assert from 'node:assert/strict';
import { changeFiles } from '../../src/project/apply-plan';
import { addMechanisms } from '../../src/misses/edit-log';
import { logMiss } from '../../src/misses/log-miss';
import { readMissLog } from '../../src/misses/read-log';
import { splitLines } from '../../src/project/lines';
import { planFile } from '../../src/project/plan';
import { readText } from '../../src/project/text-file';
import { Scratch } from '../support/scratch';
import { lines, LOG, shortLog } from './sample-log';

const ROWS = [
  '| 1 | Speed up | Cut the runs | 5 of 8 | Stay strict |',
  '| 2 | Add a route | 保存しなかった | 1 time | |',
];
const PLAIN = shortLog(...ROWS);
const TEMPLATE = shortLog('| 9 | The request | What it did | 1 | The fix |');
const headed = (header: string) => lines(header, '|---|---|---|---|---|', ...ROWS);

const FORMS: Record<string, string | Buffer> = {
  'five columns': PLAIN,
  'other letter case': headed('| NO. | REQUEST | what Happened? | times | Fix Direction |'),
  'bold headings with notes': headed('| **#** | **Request** | **What happened** | **Times (of runs)** | **Fix** |'),
  'Japanese headings': headed('| 番号 | 依頼内容 | 何が起きたか | 回数 | 対策の方向 |'),
  'headings in an unknown language': headed('| Nr. | Auftrag | Was geschah | Anzahl | Abhilfe |'),
  'another order and extra columns': lines(
    '| Owner | What happened | Fix direction | # of times | ID | Request | Notes |',
    '|---|---|---|---|---|---|---|',
    '| Mina | Cut the runs | Stay strict | 5 of 8 | 1 | Speed up | `a \\| b` |',
    '| Joe | 保存しなかった | - | 1 time | 2 | Add a route |',
  ),
  'padding and alignment': lines(
    '|   # | Request     | What happened  | Times   | Fix direction |',
    '| --: | :---------- | -------------- | :-----: | ------------- |',
    '|   1 | Speed up    | Cut the runs   | 5 of 8  | Stay strict   |',
    '|   2 | Add a route | 保存しなかった | 1 time  |               |',
  ),
  'no outer pipes': PLAIN.replace(/^\| ?| ?\|$/gm, ''),
  'no rule under the header': PLAIN.replace('|---|---|---|---|---|\n', ''),
  'prose around it': `Misses\n=======\n\nRead a | b as "a or b".\n\n${PLAIN}\n## Notes\n\nAsk | tell | show.\n`,
  'templates in code fences': `\`\`\`md\n${TEMPLATE}\`\`\`\n\n${PLAIN}\n~~~\n${TEMPLATE}~~~\n`,
  'a template in a comment': `${PLAIN}<!--\n| 9 | The request | What it did | 1 | The fix |\n-->\n`,
  'a legend of columns': `| Column | Meaning |\n|---|---|\n| Times | How often |\n\n${PLAIN}`,
  'a numbered legend': `| # | Level | Description |\n|---|---|---|\n| 1 | Low | Harmless |\n\n${PLAIN}`,
  'a summary by count': `${PLAIN}\n| Failure | Count |\n|---|---|\n| Tests | 7 |\n`,
  'a blank line between rows': shortLog(ROWS.join('\n\n')),
  'a table for each month': ROWS.map((row, month) => `## Month ${month}\n\n${shortLog(row)}\n`).join(''),
  'rows kept ready': shortLog(...ROWS, '| 3 | | | | |', '| | | | | |'),
  'a list item around it': `- Misses:\n\n${PLAIN.replace(/^\|/gm, '  |')}`,
  'a block quote around it': PLAIN.replace(/^\|/gm, '> |'),
  'non-breaking spaces': PLAIN.replaceAll('| ', '|\u00A0').replace('What happened', 'What\u00A0happened'),
  CRLF: PLAIN.replaceAll('\n', '\r\n'),
  CR: PLAIN.replaceAll('\n', '\r'),
  'no final newline': PLAIN.trimEnd(),
  'a byte order mark': `\uFEFF${PLAIN}`,
  'UTF-16 LE': Buffer.from(`\uFEFF${PLAIN.replaceAll('\n', '\r\n')}`, 'utf16le'),
  'UTF-16 BE': Buffer.from(`\uFEFF${PLAIN}`, 'utf16le').swap16(),
  'terminal colours around each line': PLAIN.replace(/^\|.*/gm, '\u001B[32m$&\u001B[0m'),
  'terminal colours in each cell': PLAIN.replace(/(?<=\| )[^|\n]+(?= \|)/g, '\u001B[1;31m$&\u001B[0m'),
};

function read(scratch: Scratch) {
  const { misses, problems } = readMissLog(scratch.project, LOG);
  assert.deepEqual(problems, []);
  return misses.map(({ id, request, what, times, fix, seen, mechanisms }) => [
    id,
    request,
    what,
    times,
    fix,
    seen,
    mechanisms,
  ]);
}

/** Whether `text` could be made from `original` by typing alone. */
function onlyGained(original: string, text: string): boolean {
  let position = 0;
  return original.match(/\S/gu)?.every((char) => (position = text.indexOf(char, position) + 1) > 0) ?? true;
}

describe('a hand-kept miss log', () => {
  for (const [form, content] of Object.entries(FORMS)) {
    it(`with ${form} is read, and loses nothing when it grows`, async () => {
      const scratch = Scratch.folder({ [LOG]: content });
      const { project } = scratch;
      const before = readText(scratch.path(LOG)) ?? '';
      assert.deepEqual(read(scratch), [
        [1, 'Speed up', 'Cut the runs', 5, 'Stay strict', [], []],
        [2, 'Add a route', '保存しなかった', 1, '', [], []],
      ]);

      const mechanism = { item: 'keep-tests', date: '2027-01-06' };
      await logMiss(project, LOG, { what: 'Ran a | b', request: 'Tidy', date: '2027-01-04' });
      await logMiss(project, LOG, { again: 1, date: '2027-01-05' });
      const edits = planFile(project, LOG, (text) => addMechanisms(text, 2, [mechanism]));
      await changeFiles(project, (apply) => apply({ title: 'Approve', edits }));

      assert.deepEqual(read(scratch), [
        [1, 'Speed up', 'Cut the runs', 6, 'Stay strict', ['2027-01-05'], []],
        [2, 'Add a route', '保存しなかった', 1, '', [], [mechanism]],
        [3, 'Tidy', 'Ran a | b', 1, '', ['2027-01-04'], []],
      ]);
      const after = readText(scratch.path(LOG)) ?? '';
      const lineEnds = (text: string) => new Set(text.match(/\r\n|\r|\n/g));
      assert.ok(onlyGained(before.replace('5 of 8', '6 of 8'), after), after);
      assert.deepEqual(lineEnds(after), lineEnds(before));
      assert.equal(after.startsWith('\uFEFF'), before.startsWith('\uFEFF'));
      for (const prose of splitLines(before).filter((line) => !line.includes('|'))) assert.ok(after.includes(prose));
    });
  }
});
