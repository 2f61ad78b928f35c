import { readdirSync, rmSync, statSync } from 'node:fs';
import path from 'node:path';
import { acceptPlan } from '../config/accept';
import { type Apply, changeFiles, reversible } from '../project/apply-plan';
import { orNothing } from '../project/or-nothing';
import { type Plan, planSchema } from '../project/plan';
import type { Project } from '../project/project';
import { StoredFormat } from '../project/stored';
import { noteSaves } from '../turns/saves';

/** Approvals are kept beyond this, since any of them can be undone. */
const KEPT_PLANS = 50;

const stored = new StoredFormat(1, planSchema);

/** A plan that a person agreed to, and its number in the journal. */
export type Applied = Plan & { readonly id: number };

/** The plans that can be undone, oldest first. */
export function readJournal(project: Project): Applied[] {
  return (orNothing(() => readdirSync(journalFolder(project))) ?? [])
    .flatMap((name) => (/^\d+\.json$/.test(name) ? [parseInt(name)] : []))
    .sort((a, b) => a - b)
    .flatMap((id) => {
      const plan = stored.read(fileOf(project, id));
      return plan ? [{ ...plan, id }] : [];
    });
}

/** Another one whenever a plan has been applied or undone. */
export function journalStamp(project: Project): number | undefined {
  return statSync(journalFolder(project), { throwIfNoEntry: false })?.mtimeMs;
}

export function writeToJournal(project: Project, { id, ...plan }: Applied): Promise<void> {
  return stored.write(fileOf(project, id), plan);
}

export function dropFromJournal(project: Project, { id }: Applied): void {
  rmSync(fileOf(project, id), { force: true });
}

/** For what a person agreed to: each plan applied in `work` is also accepted, and can be undone. */
export function changeWithConsent<Result>(project: Project, work: (apply: Apply) => Promise<Result>): Promise<Result> {
  return changeFiles(project, (apply) =>
    work(async (plan) => {
      if (plan.edits.length === 0) return;
      const [earlier, recorded] = [readJournal(project), reversible(project, plan)];
      await apply(plan);
      await writeToJournal(project, { ...recorded, id: (earlier.at(-1)?.id ?? 0) + 1 });
      for (const old of earlier.slice(0, 1 - KEPT_PLANS)) if (!old.isApproval) dropFromJournal(project, old);
      await noteConsent(project, plan);
    }),
  );
}

/** The plan's files count as the person's own edits. */
export async function noteConsent(project: Project, plan: Plan): Promise<void> {
  await acceptPlan(project, plan);
  await noteSaves(
    project,
    plan.edits.map((edit) => edit.path),
  );
}

export function applyPlan(project: Project, plan: Plan): Promise<void> {
  return changeWithConsent(project, (apply) => apply(plan));
}

function journalFolder(project: Project): string {
  return path.join(project.worktreeState, 'undo');
}

function fileOf(project: Project, id: number): string {
  return path.join(journalFolder(project), `${id}.json`);
}
