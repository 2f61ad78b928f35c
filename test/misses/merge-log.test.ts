import assert from 'node:assert/strict';
import { applyPlan } from '../../src/changes/journal';
import { addMechanisms, addOccurrence } from '../../src/misses/edit-log';
import { mergeLog } from '../../src/misses/merge-log';
import { readMissLog } from '../../src/misses/read-log';
import { planRepair } from '../../src/project/problem';
import { CONFIG_PATH } from '../../src/project/project';
import { type Files, Scratch } from '../support/scratch';
import { fullLog, lines, LOG, missesIn, outline, shortLog } from './sample-log';

const log = (text: string | null, what: string, day = 4) => addOccurrence(text, { what, date: `2027-01-0${day}` }).text;
const link = (text: string, id: number, item: string) => addMechanisms(text, id, [{ item, date: '2027-01-09' }]);
const BASE = shortLog('| 1 | Ask | Old | 2 | Mend |', '| 2 | | Older | 1 | |');

/** Merges two real branches, and applies the quick fix. */
async function mergeAndRepair(style: string, base: Files, ours: Files, theirs: Files): Promise<Scratch> {
  const scratch = Scratch.repository(base);
  scratch.git('switch', '--quiet', '--create', 'topic');
  scratch.write(theirs).commit('Theirs').git('switch', '--quiet', 'main');
  scratch.write(ours).commit('Ours');
  await scratch.run('git', ['-c', `merge.conflictStyle=${style}`, 'merge', 'topic']);
  const problem = readMissLog(scratch.project, LOG).problems.find(({ repair }) => repair);
  assert.ok(problem?.repair);
  await applyPlan(scratch.project, await planRepair(problem, problem.repair));
  assert.deepEqual(readMissLog(scratch.project, LOG).problems, []);
  return scratch;
}

for (const style of ['merge', 'diff3']) {
  describe(`a ${style}-style conflict in the miss log`, () => {
    const merged = async (ours: string, theirs: string, base = BASE) =>
      (await mergeAndRepair(style, { [LOG]: base }, { [LOG]: ours }, { [LOG]: theirs })).read(LOG);
    const withoutOlder = BASE.replace(/.*Older.*\n/, '');

    const CASES: Record<string, [ours: string, theirs: string, expected: string[]]> = {
      'two new misses': [log(BASE, 'A'), log(BASE, 'B'), ['1 Old x2', '2 Older x1', '3 A x1', '4 B x1']],
      'one new miss on both sides': [log(BASE, 'A'), log(BASE, 'A', 5), ['1 Old x2', '2 Older x1', '3 A x2']],
      'repeats on both sides': [log(BASE, 'Old'), log(log(BASE, 'Old'), 'Old', 5), ['1 Old x5', '2 Older x1']],
      'a rewording and a repeat': [
        BASE.replace('Older', 'Reworded'),
        log(BASE, 'Older'),
        ['1 Old x2', '2 Reworded x2'],
      ],
      'a row that we deleted': [withoutOlder, log(BASE, 'B'), ['1 Old x2', '3 B x1']],
      'a row that they deleted': [log(BASE, 'A'), withoutOlder, ['1 Old x2', '3 A x1']],
      'a deleted row that happened again': [log(BASE, 'Older'), withoutOlder, ['1 Old x2', '2 Older x2']],
    };
    for (const [name, [ours, theirs, expected]] of Object.entries(CASES)) {
      it(`merges ${name}`, async () => assert.deepEqual(outline(await merged(ours, theirs)), expected));
    }

    it('keeps the cells, days, prose and line ends of both sides', async () => {
      const crlf = (text: string) => text.replaceAll('\n', '\r\n');
      const ours = link(log(BASE.replace('Mend', 'Test it'), 'Old', 6), 1, 'a');
      const theirs = `${link(log(BASE.replace('Mend', 'Lint it'), 'Old', 5), 1, 'b')}\nTheir note.\n`;
      const both =
        '| 1 | Ask | Old | 4 | Test it<br>Lint it | 2027-01-05, 2027-01-06 | a (2027-01-09), b (2027-01-09) |';
      assert.equal(
        await merged(crlf(ours), crlf(theirs), crlf(BASE)),
        crlf(fullLog(both, '| 2 | | Older | 1 | | | |', '', 'Their note.')),
      );
    });

    it('merges two logs that were started apart', async () => {
      const scratch = await mergeAndRepair(style, {}, { [LOG]: log(null, 'A') }, { [LOG]: log(null, 'B') });
      assert.equal(scratch.read(LOG), log(log(null, 'A'), 'B'));
    });

    it('renumbers the citations of a moved row in other files, and no others', async () => {
      const config = (id: number) => `{ "guards": { "seed": { "kind": "paths", "fix": "No. (miss #${id})" } } }\n`;
      const steering = (first: string, last: string) => lines(first, '', 'Be brief.', '', 'Be kind.', '', last);
      const scratch = await mergeAndRepair(
        style,
        { [LOG]: BASE, 'AGENTS.md': steering('# Rules', 'The end.') },
        { [LOG]: link(log(BASE, 'A'), 3, 'AGENTS.md'), 'AGENTS.md': steering('Ours (miss #3)', 'The end.') },
        {
          [LOG]: link(link(log(BASE, 'B'), 3, 'AGENTS.md'), 3, 'seed'),
          'AGENTS.md': steering('# Rules', 'Theirs (miss #3), as in PR #3'),
          'src/a.ts': '// See misses #1 and #3, not miss #30. Closes #3.\n',
          [CONFIG_PATH]: config(3),
        },
      );
      assert.equal(scratch.read('AGENTS.md'), steering('Ours (miss #3)', 'Theirs (miss #4), as in PR #3'));
      assert.equal(scratch.read('src/a.ts'), '// See misses #1 and #4, not miss #30. Closes #3.\n');
      assert.equal(scratch.read(CONFIG_PATH), config(4));
    });

    it('renumbers what their rows cite, and not what ours do', async () => {
      const ours = `${BASE.replace('Ask', 'See #3')}| 3 | | A | 1 | |\n`;
      const theirs = `${BASE.replace('Mend', 'As #3')}| 3 | | B | 1 | |\n| 4 | | C | 1 | Like #3 |\n`;
      assert.deepEqual(
        missesIn(await merged(ours, theirs)).map(({ id, request, what, fix }) => [id, request, what, fix]),
        [
          [1, 'See #3', 'Old', 'As #5'],
          [2, '', 'Older', ''],
          [3, '', 'A', ''],
          [5, '', 'B', ''],
          [4, '', 'C', 'Like #5'],
        ],
      );
    });
  });
}

describe('two rows with one number', () => {
  it('are told apart after a union merge, with their citations', async () => {
    const scratch = await mergeAndRepair(
      'merge',
      { [LOG]: BASE, '.gitattributes': '*.md merge=union\n', 'older.txt': 'miss #3, to come\n' },
      { [LOG]: `${BASE}| 3 | | A | 1 | |\n`, 'ours.txt': 'miss #3\n' },
      { [LOG]: `${BASE}| 3 | | B | 1 | Cite miss #3 |\n`, 'theirs.txt': 'miss #3\n' },
    );
    assert.deepEqual(outline(scratch.read(LOG)).slice(2), ['3 A x1', '4 B x1']);
    assert.deepEqual([scratch.read('ours.txt'), scratch.read('theirs.txt')], ['miss #3\n', 'miss #4\n']);
    assert.equal(scratch.read('older.txt'), 'miss #3, to come\n');
    assert.equal(missesIn(scratch.read(LOG))[3]?.fix, 'Cite miss #4');
  });

  it('become one where the words are the same, counting each day once', () => {
    const rows = [5, 6, 7].map((day) => `| 1 | | A | 2 | | 2027-01-04, 2027-01-0${day} | |`);
    const days = '2027-01-04, 2027-01-05, 2027-01-06, 2027-01-07';
    assert.deepEqual(mergeLog(fullLog(...rows)), { text: fullLog(`| 1 | | A | 4 | | ${days} | |`), moved: [] });
  });
});
