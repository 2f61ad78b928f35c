import assert from 'node:assert/strict';
import type { Surface } from '../../src/flows/engine/context';
import { startRun } from '../../src/flows/engine/engine';
import { Desk } from '../proposals/desk';
import { claudeCode } from '../support/claude-code';
import { codex } from '../support/codex';
import { NOBODY } from '../support/loops';
import { putOnPath } from '../support/on-path';
import { Scratch } from '../support/scratch';
import { type ScriptedModel, serveModel } from '../support/scripted-model';

const STEPS = [
  { id: 'plan', agent: 'claude', tools: 'read-only', prompt: 'Plan the task.', checkpoint: 'optional' },
  { id: 'review', agent: 'codex', tools: 'read-only', prompt: 'Review the plan.', reads: ['plan'] },
];
const PLANS = ['Stream the rows.', 'Cache the session.', 'Move the rows at night.'];

describe('a flow with Claude Code and Codex', () => {
  const models: ScriptedModel[] = [];
  let programs: Record<string, string> = {};
  before(async function () {
    this.timeout(600_000);
    programs = { claude: await claudeCode.install(), codex: await codex.install() };
  });
  after(() => models.forEach((model) => model.close()));

  it('learns a correction that was made twice, and tells that step alone', async () => {
    const scratch = Scratch.repository({ '.misslog/flows/ship.json': { steps: STEPS } });
    const planner = await serveModel(
      claudeCode.protocol(scratch),
      PLANS.map((say) => ({ say })),
    );
    const reviewer = await serveModel(codex.protocol(scratch), []);
    models.push(planner, reviewer);
    Object.assign(process.env, claudeCode.connect(scratch, planner.url), codex.connect(scratch, reviewer.url));
    putOnPath(scratch, programs);
    const adding = (line: string): Surface => ({
      ...NOBODY,
      ask({ files: [file = ''] = [] }) {
        scratch.edit(file, (text) => `${text}\n${line}\n`);
        return Promise.resolve({ choice: 'approve' });
      },
    });
    const run = async (task: string, surface: Surface) =>
      assert.equal((await startRun(scratch.project, { name: 'ship', task }, surface)).state, 'converged');

    await run('Add a CSV export', adding('Ship it behind a feature flag.'));
    await run('Speed up the login', adding('Ship this behind a feature flag'));
    const desk = new Desk(scratch);
    const { due } = await desk.sorted();
    assert.deepEqual(
      due.map(({ items }) => items),
      [['.misslog/scopes/ship/plan.md']],
    );
    await desk.approve(due[0]?.id);
    await run('Archive old bookings', NOBODY);

    const heard = ({ requests }: ScriptedModel) => requests.map((body) => body.includes('behind a feature flag'));
    assert.deepEqual(heard(planner), [false, false, true]);
    // In the first two runs the reviewer read it in the corrected plan.
    assert.deepEqual(heard(reviewer), [true, true, false]);
    assert.match(reviewer.requests[2] ?? '', /Move the rows at night/);
  });
});
