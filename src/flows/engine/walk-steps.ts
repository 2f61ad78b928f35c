import { MisslogError } from '../../project/errors';
import type { Worker } from '../../runners/worker';
import type { FlowStep } from '../definitions/flow';
import type { RunRecord, Visit } from '../runs/run';
import { writeRun } from '../runs/store';
import { WorkingTree } from '../tree/working-tree';
import { Halt, type StepContext, type Surface } from './context';
import { runStep } from './step-runners';

/** Whatever the steps' own limits say, every run ends. */
const MAX_VISITS_OF_A_STEP = 25;

type Walk = Surface & Pick<StepContext, 'project' | 'id' | 'folder' | 'run'>;
type Outcome = Pick<RunRecord, 'outcome' | 'reason'>;

/** Runs the steps from where the record stands, and leaves the outcome in it. */
export async function walkSteps(walk: Walk, workers: ReadonlyMap<string, Worker>): Promise<void> {
  const { project, id, folder, run, signal } = walk;
  const save = () => writeRun(folder, run);
  const note = (text: string) => {
    if (!run.notes.includes(text)) run.notes.push(text);
  };
  const tree = new WorkingTree(project, folder, run, note);
  const enter = async (step: FlowStep, visit: Visit) => {
    const progress = (text: string) => walk.onProgress?.({ run: id, step: step.id, text });
    await save();
    Object.assign(
      visit,
      await runStep({ ...walk, step, visit, worker: workers.get(step.id), tree, save, note, progress }),
    );
    if (visit.state !== 'waiting') visit.finishedAt = new Date().toISOString();
  };

  await tree.open();
  let outcome: Outcome = {};
  try {
    outcome = await visitAll(run, enter);
  } catch (error) {
    if (error instanceof Halt) outcome = { outcome: error.state, reason: error.message };
    else if (!signal.aborted) throw error;
  } finally {
    try {
      await tree.close();
    } finally {
      const hasEnded = outcome.outcome !== undefined && outcome.outcome !== 'waiting';
      Object.assign(run, outcome, hasEnded && { finishedAt: new Date().toISOString() });
      await save();
    }
  }
}

async function visitAll(run: RunRecord, enter: (step: FlowStep, visit: Visit) => Promise<void>): Promise<Outcome> {
  const { flow, visits } = run;
  const indexOf = (id: string | undefined) => {
    const index = flow.steps.findIndex((step) => step.id === id);
    if (index < 0) throw new MisslogError(`"${flow.name}" has no step "${id}".`);
    return index;
  };
  const open = visits.at(-1);
  if (open && !open.finishedAt) Object.assign(open, { state: undefined, reason: undefined });
  for (;;) {
    const last = visits.at(-1);
    const { state, reason } = last ?? {};
    if (state && state !== 'converged' && state !== 'go-to') return { outcome: state, reason };
    const step = flow.steps[!last ? 0 : state === 'go-to' ? indexOf(last.to) : indexOf(last.step) + (state ? 1 : 0)];
    if (!step) return { outcome: 'converged', reason };
    if (last && !state) {
      await enter(step, last);
      continue;
    }
    if (visits.filter((visit) => visit.step === step.id).length >= MAX_VISITS_OF_A_STEP)
      return { outcome: 'exhausted', reason: `The step "${step.id}" was entered ${MAX_VISITS_OF_A_STEP} times.` };
    visits.push({ step: step.id, startedAt: new Date().toISOString(), rounds: [], calls: [] });
  }
}
