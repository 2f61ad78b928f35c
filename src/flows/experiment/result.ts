// What an experiment has gained. It stays with the run, so that it can be applied at any time.
import path from 'node:path';
import * as z from 'zod/mini';
import { changeWithConsent, readJournal } from '../../changes/journal';
import { MisslogError } from '../../project/errors';
import { ownPath } from '../../project/paths';
import { type FileEdit, type Plan, planFile, planSchema } from '../../project/plan';
import type { Project } from '../../project/project';
import { StoredFormat } from '../../project/stored';
import type { Run, RunRecord, Visit } from '../runs/run';
import { listRuns, readRun, runFolder } from '../runs/store';
import { carriedOver } from '../tree/line-changes';
import { gainOf } from './measure';

const plans = new StoredFormat(1, planSchema);

/** An experiment's `data`. `tree` is the working tree for which `best` holds. */
export const figuresSchema = z.object({ baseline: z.number(), best: z.number(), tree: z.string() });

export interface Result {
  readonly metric: { name: string; direction: string; baseline: number; best: number; improvedBy: number };
  /** Against the files as the experiment found them. Absent where no change was kept. */
  readonly plan?: Plan;
}

/** Of the run's last experiment. Undefined until its baseline is measured. */
export function resultOf(project: Project, id: string, run: RunRecord): Result | undefined {
  const results = run.visits.flatMap((visit) => {
    const step = run.flow.steps.find((each) => each.id === visit.step);
    const figures = figuresSchema.safeParse(visit.data).data;
    if (step?.kind !== 'experiment' || !figures) return [];
    const [{ name, direction }, { baseline, best }] = [step.metric, figures];
    const kept = visit.rounds.findLast(({ metric }) => metric?.kept);
    const plan = kept && plans.read(planFileOf(runFolder(project, id), run, visit, kept.number));
    return { metric: { name, direction, baseline, best, improvedBy: gainOf(step.metric, baseline, best) }, plan };
  });
  return results.at(-1);
}

/** Of that run, or of the latest that kept a change. */
export function resultToApply(project: Project, id: string): Required<Result> & { run: Run } {
  for (const run of id === 'latest' ? listRuns(project) : [readRun(project, id)]) {
    const result = resultOf(project, run.id, run);
    if (!result?.plan) continue;
    if (run.state === 'running') throw new MisslogError(`The run ${run.id} is still going on.`);
    return { run, metric: result.metric, plan: result.plan };
  }
  throw new MisslogError('No experiment has kept a change that could be applied.');
}

/** Before the round is recorded, so that a kill between the two leaves the earlier result in force. */
export function keepPlan(folder: string, run: RunRecord, visit: Visit, round: number, plan: Plan): Promise<void> {
  return plans.write(planFileOf(folder, run, visit, round), plan, { fsync: false });
}

/** Its title names the run, and `undo` takes it out of the journal. */
export function isApplied(project: Project, { title }: Plan): boolean {
  return readJournal(project).some((applied) => applied.title === title);
}

/** Merges the result with what the person has changed since. It throws, with nothing written, where the two overlap. */
export function applyResult(project: Project, plan: Plan): Promise<void> {
  return changeWithConsent(project, (apply) => {
    const edits = plan.edits.flatMap((edit) =>
      planFile(project, ownPath(edit.path), (now) => {
        const merged = mergedWith(edit, now);
        if (merged !== undefined) return merged;
        throw new MisslogError(
          `Your changes to ${edit.path} overlap the experiment's, so nothing was applied. The result is kept with the run.`,
        );
      }),
    );
    return apply({ ...plan, edits });
  });
}

/** The edit, made in the file as it is now. Undefined where the two overlap. */
export function mergedWith({ before, after }: FileEdit, now: string | null): string | undefined {
  if (now === before || now === after) return after ?? '';
  return before === null || now === null ? undefined : carriedOver(before, after ?? '', now);
}

function planFileOf(folder: string, { visits }: RunRecord, visit: Visit, round: number): string {
  return path.join(folder, 'results', `${visits.indexOf(visit) + 1}-${round}.json`);
}
