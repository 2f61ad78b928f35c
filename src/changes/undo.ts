import { applyPatch, structuredPatch } from 'diff';
import { acceptPlan } from '../config/accept';
import { readConfig } from '../config/read-config';
import { withdrawMechanisms } from '../misses/edit-log';
import { changeFiles } from '../project/apply-plan';
import { MisslogError } from '../project/errors';
import { appendLines } from '../project/lines';
import { absolutePath } from '../project/paths';
import { type FileEdit, type Plan, reverseEdit } from '../project/plan';
import type { Project } from '../project/project';
import { readText } from '../project/text-file';
import { noteSaves } from '../turns/saves';
import { readJournal, writeJournal } from './journal';
import { reverseJson } from './reverse-json';

/** Reverses the latest plan that a person agreed to, and gives what that took. Edits made since are kept. */
export function undoLatest(project: Project): Promise<Plan | undefined> {
  return changeFiles(project, async (apply) => {
    const plans = readJournal(project);
    const latest = plans.at(-1);
    if (!latest) return undefined;
    const plan = { title: latest.title, edits: latest.edits.flatMap((edit) => planReversal(project, latest, edit)) };
    await apply(plan);
    await writeJournal(project, plans.slice(0, -1));
    await acceptPlan(project, plan);
    await noteSaves(
      project,
      plan.edits.map((edit) => edit.path),
    );
    return plan;
  });
}

function planReversal(project: Project, plan: Plan, edit: FileEdit): FileEdit[] {
  const now = readText(absolutePath(project.root, edit.path));
  if (now === edit.after) return [reverseEdit(edit)];
  if (now === edit.before) return [];
  const after = now === null ? undefined : reverseWithin(project, plan, edit, now);
  if (after === undefined) {
    throw new MisslogError(
      `"${plan.title}" cannot be undone, because what it wrote in ${edit.path} has changed since.`,
    );
  }
  return after === now ? [] : [{ path: edit.path, before: now, after }];
}

/** The text without what an edit did to it, or undefined where that can no longer be told from what came since. */
function reverseWithin(
  project: Project,
  plan: Plan,
  { path, before, after }: FileEdit,
  now: string,
): string | undefined {
  if (after === null) return undefined;
  if (path === readConfig(project).log) {
    return plan.isApproval ? withdrawMechanisms(now, before ?? '', after) : undefined;
  }
  if (path.endsWith('.json')) return before === null ? undefined : reverseJson(now, before, after);
  return /(?:\.mdc?|[\\/]exclude)$/.test(path) ? reverseLines(now, before ?? '', after) : undefined;
}

function reverseLines(now: string, before: string, after: string): string | undefined {
  // The line end that an append had to add stays: later lines rest on it.
  const closed = (text: string) => (/[\r\n]$/.test(after) ? appendLines(text, []) : text);
  const reversed = applyPatch(closed(now), structuredPatch('', '', after, closed(before), '', '', { context: 0 }));
  return reversed === false ? undefined : reversed;
}
