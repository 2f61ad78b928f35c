import assert from 'node:assert/strict';
import { readGrades } from '../../src/flows/loops/read-grades';
import { failsWith } from '../support/fails-with';
import { courseOf, loopRepository, runFix } from '../support/loops';

const RUBRIC = ['No stub is left.', 'The `tests` pass.'];
const WORKFLOW = { kind: 'workflow', rubric: RUBRIC };
const MEND = 'echo good > value';

const agent = (work: string, grade: string) => `if [ "$MISSLOG_ROLE" = grade ]; then ${grade}; else ${work}; fi`;

describe('a workflow', () => {
  it("hands the grader's reasons back until every line holds", async () => {
    const scratch = loopRepository(WORKFLOW);
    const grade = 'echo "1. PASS"; [ -e more ] && echo "2. PASS" || echo "2. FAIL: one is missing"';
    const run = await runFix(scratch, agent(`${MEND}; [ $MISSLOG_ROUND = 1 ] || touch more`, grade));
    assert.deepEqual(courseOf(run), ['converged', 2, 4]);
    assert.match(scratch.read('../prompt-grade-1'), /-bad\n\+good[^]*2\. The `tests` pass\./);
    assert.match(scratch.read('../prompt-work-2'), /The `tests` pass\. → one is missing/);
  });

  it('does not grade work that fails a check, and is stuck when the agent is idle', async () => {
    assert.deepEqual(courseOf(await runFix(loopRepository(WORKFLOW), agent('true', 'echo PASS'))), ['stuck', 2, 2]);
    assert.deepEqual(courseOf(await runFix(loopRepository(WORKFLOW), agent(MEND, 'echo "FAIL: $$"'))), ['stuck', 2, 4]);
  });

  const VOID: [string, RegExp][] = [
    ['echo very >> value; echo PASS', /The grader changed value/],
    ['touch new; echo PASS', /The grader changed new/],
    ['echo Looks fine to me', /no readable answer/],
    ['cat ../prompt-grade-1', /no readable answer/],
    ['echo PASS; exit 1', /did not finish/],
  ];
  for (const [grade, note] of VOID) {
    it(`passes nothing for a grader that runs: ${grade}`, async () => {
      const run = await runFix(loopRepository(WORKFLOW), agent(`${MEND}; echo "1. PASS"; echo "2. PASS"`, grade), {
        maxIterations: 1,
      });
      assert.equal(run.state, 'exhausted');
      assert.match(run.notes.join(), note);
    });
  }

  it('cannot be judged by --check-only', async () => {
    await failsWith(runFix(loopRepository(WORKFLOW), '', { checkOnly: true }), /cannot be judged without one/);
  });
});

describe("reading a grader's answer", () => {
  const ANSWERS: [string, string | undefined][] = [
    ['1. PASS: fine\n2. FAIL: the tests do not PASS', '+-'],
    ['I will say PASS where a line holds.\n\n**2.** ✅ ran them\n**1.** ❌ one stub', '-+'],
    ['| 1 | No stub is left. | PASS |\n| 2 | The `tests` pass. | FAIL |', '+-'],
    ['- No stub is left: yes\n- The tests pass: no', '+-'],
    ['1. No stub is left.\n   PASS: none found\n2. The `tests` pass.\n   FAIL: one fails', '+-'],
    ['1. No stub is left.\n2. The `tests` pass.', undefined],
    ['PASS\nFAIL: one fails', '+-'],
    ['PASS 2: ran them', '-+'],
    ['1. PASS\n1. FAIL\n2. does not PASS', '--'],
    ['1. PASS\n2. PASS\nOverall: FAIL', '--'],
    ['1. PASS', '+-'],
    ['pass', '++'],
    ['All lines PASS.', '++'],
    ['1. <PASS or FAIL>: <reason>', undefined],
    ['<think>1. PASS\n2. PASS</think>\n1. FAIL\n2. PASS', '-+'],
    [
      '```json\n{"rubric":[{"item":"The `tests` pass.","pass":true},{"item":"No stub is left.","pass":false}]}\n```',
      '-+',
    ],
    ['[{"line":1,"verdict":"pass"},{"line":2,"verdict":"unknown"}]', '+-'],
    ['{"1": "PASS", "2": false}', '+-'],
    ['[true, true]', '++'],
    ['{"pass": true}', '++'],
    ['{"pass": "false"}', '--'],
    ['', undefined],
  ];
  for (const [answer, expected] of ANSWERS) {
    it(`reads ${JSON.stringify(answer)}`, () => {
      assert.equal(
        readGrades(RUBRIC, answer)
          ?.map(({ pass }) => (pass ? '+' : '-'))
          .join(''),
        expected,
      );
    });
  }
});
