import { rmSync, statSync } from 'node:fs';
import path from 'node:path';
import { planAcceptance } from '../config/accept';
import { type Apply, changeFiles, reversible } from '../project/apply-plan';
import { entriesIn } from '../project/file-kind';
import { type FileEdit, type Plan, planSchema } from '../project/plan';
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
  return idsInJournal(project).flatMap((id) => {
    const plan = stored.read(fileOf(project, id));
    return plan ? [{ ...plan, id }] : [];
  });
}

/** Another one whenever a plan has been applied or undone. */
export function journalStamp(project: Project): number | undefined {
  return statSync(journalFolder(project), { throwIfNoEntry: false })?.mtimeMs;
}

export function planEntry(project: Project, { id, ...plan }: Applied): FileEdit {
  return stored.plan(fileOf(project, id), plan);
}

export function planDropping(project: Project, { id }: Applied): FileEdit {
  return stored.plan(fileOf(project, id), null);
}

export function dropFromJournal(project: Project, { id }: Applied): void {
  rmSync(fileOf(project, id), { force: true });
}

/** For what a person agreed to: each plan applied in `work` is also accepted, and can be undone. */
export function changeWithConsent<Result>(project: Project, work: (apply: Apply) => Promise<Result>): Promise<Result> {
  return changeFiles(project, (apply) =>
    work(async (plan) => {
      if (plan.edits.length === 0) return;
      const ids = idsInJournal(project);
      const entry = planEntry(project, { ...reversible(project, plan), id: (ids.at(-1) ?? 0) + 1 });
      await applyAsOwn(project, apply, plan, [entry]);
      for (const old of ids.slice(0, 1 - KEPT_PLANS).map((id) => fileOf(project, id))) {
        if (!stored.read(old)?.isApproval) rmSync(old, { force: true });
      }
    }),
  );
}

/** The plan's files count as the person's own edits. It is applied, accepted and journalled in one step. */
export async function applyAsOwn(project: Project, apply: Apply, plan: Plan, journal: FileEdit[]): Promise<void> {
  await apply(plan, [...planAcceptance(project, plan), ...journal]);
  await noteSaves(
    project,
    plan.edits.map((edit) => edit.path),
  );
}

export function applyPlan(project: Project, plan: Plan): Promise<void> {
  return changeWithConsent(project, (apply) => apply(plan));
}

function idsInJournal(project: Project): number[] {
  return entriesIn(journalFolder(project))
    .flatMap(({ name }) => (/^\d+\.json$/.test(name) ? [parseInt(name)] : []))
    .sort((a, b) => a - b);
}

function journalFolder(project: Project): string {
  return path.join(project.worktreeState, 'undo');
}

function fileOf(project: Project, id: number): string {
  return path.join(journalFolder(project), `${id}.json`);
}
