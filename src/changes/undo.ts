import { isDeepStrictEqual } from 'node:util';
import { applyPatch, structuredPatch } from 'diff';
import { acceptPlan } from '../config/accept';
import { readConfig } from '../config/read-config';
import { withdrawMechanisms } from '../misses/edit-log';
import { changeFiles } from '../project/apply-plan';
import { MisslogError } from '../project/errors';
import { isRecord, parseJsonc } from '../project/jsonc';
import { removeJson, setJson } from '../project/jsonc-edit';
import { absolutePath } from '../project/paths';
import { type FileEdit, type Plan, reverseEdit } from '../project/plan';
import { CONFIG_PATH, type Project } from '../project/project';
import { readText } from '../project/text-file';
import { readJournal, writeJournal } from './journal';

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
    return plan;
  });
}

function planReversal(project: Project, plan: Plan, edit: FileEdit): FileEdit[] {
  const now = readText(absolutePath(project.root, edit.path));
  if (now === edit.after) return [reverseEdit(edit)];
  if (now === edit.before) return [];
  const after =
    now !== null && edit.after !== null ? reverseWithin(project, plan, { ...edit, after: edit.after }, now) : undefined;
  if (after === undefined) {
    throw new MisslogError(
      `"${plan.title}" cannot be undone, because what it wrote in ${edit.path} has changed since.`,
    );
  }
  return after === now ? [] : [{ path: edit.path, before: now, after }];
}

function reverseWithin(
  project: Project,
  plan: Plan,
  edit: FileEdit & { after: string },
  now: string,
): string | undefined {
  const { path, before, after } = edit;
  if (path === CONFIG_PATH) return before === null ? undefined : withdrawGuards(now, before, after);
  if (path === readConfig(project).log)
    return plan.isApproval ? withdrawMechanisms(now, before ?? '', after) : undefined;
  if (!/\.mdc?$/.test(path)) return undefined;
  const reversed = applyPatch(now, structuredPatch(path, path, after, before ?? '', '', '', { context: 0 }));
  return reversed === false ? undefined : reversed;
}

function withdrawGuards(now: string, before: string, after: string): string | undefined {
  const guardsIn = (text: string) => {
    const config = parseJsonc(text).value;
    return isRecord(config) && isRecord(config.guards) ? config.guards : {};
  };
  const [old, written, current] = [guardsIn(before), guardsIn(after), guardsIn(now)];
  const changed = Object.keys(written).filter((id) => !isDeepStrictEqual(old[id], written[id]));
  const isAsWritten = (id: string) => [written[id], old[id]].some((guard) => isDeepStrictEqual(current[id], guard));
  if (changed.length === 0 || !changed.every(isAsWritten)) return undefined;
  return changed.reduce(
    (text, id) => (id in old ? setJson(text, ['guards', id], old[id]) : removeJson(text, ['guards', id])),
    now,
  );
}
