import assert from 'node:assert/strict';
import { applyPlan } from '../../src/changes/journal';
import { runCheck } from '../../src/checks/run-check';
import { checkSchema } from '../../src/checks/schema';
import { type Keeping, planKeeping } from '../../src/counterexamples/plan-keeping';
import type { Files, Scratch } from '../support/scratch';

/** Runs the tests and keeps their counterexamples. Each kept test must then fail, and all must pass after the repair. */
export async function proveKept(scratch: Scratch, run: string, repair: Files): Promise<Keeping> {
  const { project } = scratch;
  const test = () => runCheck(project, 'tests', checkSchema.parse({ run, timeout: 600 }), []);
  const first = await test();
  const keeping = await planKeeping(project, first.findings);
  assert.notDeepEqual(keeping.plan.edits, [], first.log);
  await applyPlan(project, keeping.plan);

  const before = await test();
  const regular = before.findings.filter(({ counterexample }) => !counterexample);
  const passing = keeping.outcomes.filter(({ name }) => name && !regular.some(({ message }) => message.includes(name)));
  assert.deepEqual(passing, [], before.log);
  assert.deepEqual((await planKeeping(project, before.findings)).plan.edits, []);

  scratch.write(repair);
  const after = await test();
  assert.equal(after.status, 'passed', after.log);
  return keeping;
}
