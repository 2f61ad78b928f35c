import { MisslogError } from '../../project/errors';
import type { Plan } from '../../project/plan';
import type { Project } from '../../project/project';
import type { Run } from '../runs/run';
import { runFolder } from '../runs/store';
import { findDisplaced, planReturn } from './displaced';
import { TreeHistory } from './tree-history';

/** Puts the person's work back where a run's agent overwrote it. It also serves a run that was killed. */
export async function planRestore(project: Project, run: Run): Promise<Plan> {
  if (run.state === 'running') throw new MisslogError(`The run ${run.id} is still going on.`);
  const title = `Restore your work from before "${run.flow.name}"`;
  const history = TreeHistory.read(project, runFolder(project, run.id), run);
  if (!history) return { title, edits: [] };
  await history.catchUpAfterRest(runFolder(project, run.id));
  const losses = (await findDisplaced(project, history)).map((loss) => {
    return { ...loss, edits: loss.isSure ? planReturn(project, history, loss) : [] };
  });
  const notes = losses
    .filter(({ edits }) => edits.length === 0)
    .map(({ path, copy }) => `An earlier ${path} is left for you to copy: ${history.kept.fileOf(copy)}`);
  return { title, edits: losses.flatMap(({ edits }) => edits), notes };
}
