import path from 'node:path';
import * as z from 'zod/mini';
import { acceptPlan } from '../config/accept';
import { type Apply, changeFiles } from '../project/apply-plan';
import { type Plan, planSchema } from '../project/plan';
import type { Project } from '../project/project';
import { StoredFormat } from '../project/stored';
import { noteSaves } from '../turns/saves';

const KEPT_PLANS = 50;

const stored = new StoredFormat(1, z.object({ plans: z.array(planSchema) }));

/** The plans that can be undone, oldest first. */
export function readJournal(project: Project): Plan[] {
  return stored.read(journalFile(project))?.plans ?? [];
}

export function writeJournal(project: Project, plans: readonly Plan[]): Promise<void> {
  return stored.write(journalFile(project), { plans: plans.slice(-KEPT_PLANS) });
}

/** For what a person agreed to: each plan applied in `work` is also accepted, and can be undone. */
export function changeWithConsent<Result>(project: Project, work: (apply: Apply) => Promise<Result>): Promise<Result> {
  return changeFiles(project, (apply) =>
    work(async (plan) => {
      if (plan.edits.length === 0) return;
      const earlier = readJournal(project);
      await apply(plan);
      await writeJournal(project, [...earlier, plan]);
      await acceptPlan(project, plan);
      await noteSaves(
        project,
        plan.edits.map((edit) => edit.path),
      );
    }),
  );
}

export function journalFile(project: Project): string {
  return path.join(project.worktreeState, 'undo.json');
}

export function applyPlan(project: Project, plan: Plan): Promise<void> {
  return changeWithConsent(project, (apply) => apply(plan));
}
