import assert from 'node:assert/strict';
import { resumeRun, startRun } from '../../src/flows/engine/engine';
import { claudeCode } from '../support/claude-code';
import { courseOf, loopRepository, NOBODY } from '../support/loops';
import { putOnPath } from '../support/on-path';
import { type ScriptedModel, serveModel } from '../support/scripted-model';

describe('a workflow with Claude Code', () => {
  let model: ScriptedModel | undefined;
  let program = '';
  before(async function () {
    this.timeout(600_000);
    program = await claudeCode.install();
  });
  after(() => model?.close());

  it('stops at the cost cap, resumes, and is graded by a session that cannot write', async () => {
    const scratch = loopRepository({
      kind: 'workflow',
      rubric: ['The notes exist.'],
      checks: [{ name: 'notes', run: 'test -f notes.md' }],
    });
    model = await serveModel(claudeCode.protocol(scratch), [
      { write: 'notes.md', text: 'Notes.\n' },
      { say: 'Written.' },
      { write: 'meddled.md', text: 'No.\n' },
      { say: '1. PASS: notes.md is there.' },
    ]);
    Object.assign(process.env, claudeCode.connect(scratch, model.url));
    putOnPath(scratch, { claude: program });

    const capped = await startRun(scratch.project, { name: 'fix', agent: 'claude', maxCost: '1-tokens' }, NOBODY);
    assert.deepEqual([courseOf(capped), capped.canResume], [['exhausted', 0, 1], true]);
    const run = await resumeRun(scratch.project, capped.id, NOBODY, { maxCost: 5 });
    assert.deepEqual([courseOf(run), scratch.has('meddled.md')], [['converged', 1, 2], false]);
    assert.deepEqual(run.visits[0]?.rounds[0]?.rubric, [
      { line: 'The notes exist.', pass: true, reason: 'notes.md is there.' },
    ]);
  });
});
