import assert from 'node:assert/strict';
import { startRun } from '../../src/flows/engine/engine';
import { decide } from '../../src/flows/stages/decide';
import { describeCorrections } from '../../src/report/corrections';
import { reportReader } from '../../src/report/report';
import { NOBODY } from '../support/loops';
import { Scratch } from '../support/scratch';
import { AGENT, DEFINITIONS } from '../support/shown-runs';

const reportOf = ({ project }: Scratch) => reportReader(project, {})();
const run = ({ project }: Scratch, name: string, agentCommand = AGENT) =>
  startRun(project, { name, agentCommand, task: 'PRIVATE words' }, NOBODY);

describe("the report's loops", () => {
  it('have no section until an agent has been run', async () => {
    const scratch = Scratch.repository(DEFINITIONS);
    await startRun(scratch.project, { name: 'fix', checkOnly: true }, NOBODY);
    const { isEmpty, sections } = await reportOf(scratch);
    assert.ok(isEmpty && !('loops' in sections));
  });

  it('count the rounds to green, without a loop that was green from the start', async () => {
    const scratch = Scratch.repository(DEFINITIONS);
    await run(scratch, 'fix', 'true');
    await run(scratch, 'fix', 'if grep -q bad value; then echo worse; else echo good; fi > next; mv next value');
    await run(scratch, 'fix');
    const report = await reportOf(scratch);
    const { answer, loops } = report.sections.loops ?? assert.fail();
    assert.deepEqual(
      loops.map(({ name, medianRounds, tries }) => [
        name,
        medianRounds,
        tries.map((each) => `${each.ending} ${each.rounds}`),
      ]),
      [['fix', 3, ['stuck 2', 'converged 3']]],
    );
    assert.deepEqual(answer, {
      headline: '2 of 3 runs converged',
      detail: '1 run is stuck. A loop that got to green took a median of 3 rounds.',
      tone: 'neutral',
    });
    assert.ok(!report.isEmpty);
    assert.doesNotMatch(JSON.stringify(report), /PRIVATE|grep/);
  });

  it('follow the corrections of a flow from run to run', async () => {
    const scratch = Scratch.repository({
      '.misslog/flows/plan.json': { steps: [{ id: 'look', tools: 'read-only', prompt: 'Look.', checkpoint: true }] },
    });
    for (const comments of [['Shorter.', 'Name the files.'], []]) {
      const { id } = await run(scratch, 'plan');
      for (const comment of comments) await decide(scratch.project, id, { action: 'comment', comment });
      await decide(scratch.project, id, { action: 'stop' });
    }
    const { answer, corrections } = (await reportOf(scratch)).sections.loops ?? assert.fail();
    const { flow, runs } = corrections[0] ?? assert.fail();
    assert.deepEqual(
      runs.map((each) => each.corrections),
      [2, 0],
    );
    assert.match(answer.detail, /"plan" took 2 corrections in 2 runs, which is too few/);
    const six = runs.flatMap((each) => [each, each, each]);
    assert.match(describeCorrections({ flow, runs: six }), /were 0 in its last 3 runs, and 2 in the 3 before/);
  });

  it("draw an experiment's curve from its baseline", async () => {
    const scratch = Scratch.repository(DEFINITIONS);
    await run(scratch, 'trim');
    const { answer, loops, experiments } = (await reportOf(scratch)).sections.loops ?? assert.fail();
    assert.deepEqual([answer.detail, loops], ['The latest experiment took TODOs from 3 to 1.', []]);
    assert.deepEqual(
      experiments[0]?.points.map(({ value, best, kept }) => [value, best, kept]),
      [
        [3, 3, true],
        [2, 2, true],
        [3, 2, false],
        [1, 1, true],
      ],
    );
  });
});
