import assert from 'node:assert/strict';
import { citation, citedMisses } from '../../src/misses/citations';
import { mergeLog, planMerge } from '../../src/misses/merge-log';
import { CONFIG_PATH } from '../../src/project/project';
import { Scratch } from '../support/scratch';
import { fullLog, lines, LOG, missesIn, outline } from './sample-log';

const row = (id: number | string, what: string, times = 1, fix = '', seen = '') =>
  `| ${id} | | ${what} | ${times} | ${fix} | ${seen} | |`.replaceAll('  ', ' ');
const conflict = (ours: string[], theirs: string[], base?: string[]) => [
  '<<<<<<< ours',
  ...ours,
  ...(base ? ['||||||| base', ...base] : []),
  '=======',
  ...theirs,
  '>>>>>>> theirs',
];

describe('merging the miss log from its markers alone', () => {
  const [monday, tuesday] = ['2027-01-04', '2027-01-05'];
  const seen = (times: number, ...days: string[]) => row(1, 'A', times, '', days.join(', '));
  const fix = (text: string) => row(1, 'A', 1, text);
  const [first, second] = ['a', 'b'].map((name) => `[${monday}](https://example.com/${name})`) as [string, string];

  const CASES: Record<string, [conflict: string[], merged: string[]]> = {
    'what each side added to the count of the base': [conflict([seen(3)], [seen(4)], [seen(2)]), [seen(5)]],
    'one miss that each side had on one day': [
      conflict([seen(1, monday)], [row(1, 'A.', 1, '', monday)], []),
      [row(1, 'A.', 2, '', `${monday}, ${monday}`)],
    ],
    'our higher count and their day': [conflict([seen(5, tuesday)], [seen(1, monday)]), [seen(6, monday, tuesday)]],
    'their higher count and our day': [conflict([seen(1, monday)], [seen(5, tuesday)]), [seen(6, monday, tuesday)]],
    'days as we typed them, where they add none': [conflict([seen(1, '2027/1/4')], [seen(3)]), [seen(4, '2027/1/4')]],
    'a link that both sides have': [conflict([seen(1, first)], [seen(2, first, second)]), [seen(2, first, second)]],
    'our text, where it holds theirs': [conflict([fix('Lint and test')], [fix('Lint')]), [fix('Lint and test')]],
    'our text, where they emptied the cell': [
      conflict([fix('Lint')], [seen(2)], [fix('Lint')]),
      [row(1, 'A', 2, 'Lint')],
    ],
    'new numbers in our style': [
      conflict([row('F-1', 'A'), row('F-2', 'B')], [row('F-1', 'C'), row('F-2', 'D')]),
      [row('F-1', 'A'), row('F-2', 'B'), row('F-3', 'C'), row('F-4', 'D')],
    ],
    'our way to write a number': [conflict([row('01', 'A')], [row('#1', 'A', 2)]), [row('01', 'A', 2)]],
    'a citation that they did not write': [
      conflict([fix('As #2'), row(2, 'B')], [row(1, 'A', 2, 'As #2'), row(2, 'C')]),
      [row(1, 'A', 2, 'As #2'), row(2, 'B'), row(3, 'C')],
    ],
    'their prose, after the table': [
      [...conflict([row(1, 'A')], ['Their note.']), row(2, 'B'), '', 'The end.'],
      [row(1, 'A'), row(2, 'B'), '', 'Their note.', '', 'The end.'],
    ],
    'citations among rows that both move': [
      [row(1, 'A'), row(2, 'B', 1, 'As #1'), row(1, 'C'), row(2, 'D', 1, 'As #1')],
      [row(1, 'A'), row(2, 'B', 1, 'As #1'), row(3, 'C'), row(4, 'D', 1, 'As #3')],
    ],
  };
  for (const [what, [before, after]] of Object.entries(CASES)) {
    it(`keeps ${what}`, () => assert.equal(mergeLog(fullLog(...before)).text, fullLog(...after)));
  }

  it('matches columns of their own by heading, and adds those that we lack', () => {
    const ours = ['| Owner | # | Mistake | Times |', '|---|---|---|---|', '| Web | 1 | A | 1 |'];
    const theirs = ['| # | Mistake | Times | OWNER | Cost | Unused |', '|---|---|---|---|---|---|'];
    const text = lines(...conflict(ours, [...theirs, '| 1 | A | 1 | Api | Low | |', '| 2 | B | 1 | Db | | |']));
    assert.equal(
      mergeLog(text).text,
      lines(
        '| Owner | # | Mistake | Times | Cost |',
        '|---|---|---|---|---|',
        '| Web<br>Api | 1 | A | 1 | Low |',
        '| Db | 2 | B | 1 | |',
      ),
    );
  });

  it('puts their row in the table that they chose', () => {
    const rest = `\n# Closed\n\n${fullLog(row(1, 'A'))}`;
    const { text } = mergeLog(fullLog(...conflict([row(2, 'B')], [row(3, 'C')])) + rest);
    assert.equal(text, fullLog(row(2, 'B'), row(3, 'C')) + rest);
  });

  it('takes no marker from within a line, or from outside a conflict', () => {
    const marks = ['<<<<<<< a', '>>>>>>> a', '======= a', 'a ======='];
    const rows = marks.map((mark, index) => row(index + 1, mark));
    const title = lines('Misses', '=======', '||||||| a', '');
    const { text } = mergeLog(title + fullLog(...conflict([...rows, '', ...marks.slice(2)], [])));
    assert.equal(text, title + fullLog(...rows, '', ...marks.slice(2)));
    assert.equal(outline(text).length, 4);
    assert.equal(mergeLog('No table.\n').text, 'No table.\n');
  });
});

describe('a citation', () => {
  it('is found only where it names a miss', () =>
    assert.deepEqual(citedMisses(`${citation(7)} Closes #8. See misses #1 and #20.`), [7, 1, 20]));

  it('follows its row by the mechanism that holds it, without any commit', async () => {
    const config = (id: number) => `{ "guards": { "ours": { "fix": "#9" }, "theirs": { "fix": "#${id}" } } }`;
    const scratch = Scratch.folder({
      [LOG]: fullLog('| 9 | | A | 1 | | | ours |', '| 9 | | B | 1 | | | theirs, a.md, b.md.sh, ../c.md, d.md |'),
      [CONFIG_PATH]: config(9),
      'a.md': '#9, and again #9.',
      'b.md.sh': '#9',
      '../c.md': '#9',
      'd.md': '#8',
    });
    const [log, ...others] = await planMerge(scratch.project, LOG);
    assert.deepEqual(
      missesIn(log?.after ?? '').map(({ id }) => id),
      [9, 10],
    );
    assert.deepEqual(
      others.map(({ path, after }) => [path, after]),
      [
        [CONFIG_PATH, config(10)],
        ['a.md', '#10, and again #10.'],
      ],
    );
  });
});
