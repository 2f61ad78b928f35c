import assert from 'node:assert/strict';
import type { AgentHealth, Diagnosis } from '../../src/doctor/diagnose';
import { HistoryReader } from '../../src/history/history-reader';
import type { Scratch } from './scratch';

/** What the built command says, whose exit code has to agree. */
export async function doctor(scratch: Scratch): Promise<Diagnosis> {
  const { exitCode, stdout, stderr } = await scratch.misslog('doctor', '--json');
  const diagnosis = JSON.parse(stdout) as Diagnosis;
  assert.equal(exitCode, diagnosis.ok ? 0 : 1, stderr);
  return diagnosis;
}

export async function healthOf(scratch: Scratch, agent: string): Promise<AgentHealth> {
  const health = (await doctor(scratch)).agents.find(({ id }) => id === agent);
  assert.ok(health, `doctor says nothing of ${agent}.`);
  return health;
}

/** The history's record of our hooks. */
export async function hookRuns(scratch: Scratch) {
  return (await new HistoryReader(scratch.project).read()).filter((event) => event.type === 'ran');
}
