import { readConfig } from '../config/read-config';
import { withdrawMechanisms } from '../misses/edit-log';
import { changeFiles } from '../project/apply-plan';
import { MisslogError } from '../project/errors';
import { absolutePath } from '../project/paths';
import { type FileEdit, type Plan, reverseEdit } from '../project/plan';
import { CONFIG_PATH, type Project } from '../project/project';
import { readText } from '../project/text-file';
import { type Applied, applyAsOwn, planDropping, planEntry, readJournal } from './journal';
import { reverseJson } from './reverse-json';
import { reverseLines } from './reverse-lines';

/** Reverses a plan that a person agreed to, by default the latest, and gives what that took. Edits made since are kept. */
export function undo(project: Project, id?: number): Promise<Plan | undefined> {
  return changeFiles(project, async (apply) => {
    const journal = readJournal(project);
    const applied = journal.findLast((each) => (id ?? each.id) === each.id);
    if (!applied) return undefined;
    const later = journal.filter((each) => each.id > applied.id);
    const reliant = later.find((each) => reliesOn(each, applied));
    const heir = reliant ?? later.find(({ isApproval }) => isApproval);
    // The hooks that came with an approval may serve other guards by now.
    const config = applied.edits.find(({ path }) => path === CONFIG_PATH);
    const keepsWiring = heir ?? (config && readText(absolutePath(project.root, CONFIG_PATH)) !== config.after);
    const kept = applied.edits.filter((edit) => (edit.isWiring ? keepsWiring : reliant && edit === config));
    const reversed = applied.edits.filter((edit) => !kept.includes(edit));
    const notes =
      reliant && config ? [`What it added to the config stays, since "${reliant.title}" relies on it.`] : [];
    const plan = {
      title: applied.title,
      notes,
      edits: reversed.flatMap((edit) => planReversal(project, applied, edit)),
    };
    const rewritten = later.map((each) => {
      const edits = each.edits.map((edit) => withoutEarlier(project, applied, reversed, edit));
      const inherited = each === heir ? kept.filter(({ path }) => !edits.some((edit) => edit.path === path)) : [];
      return planEntry(project, { ...each, edits: [...edits, ...inherited] });
    });
    await applyAsOwn(project, apply, plan, [planDropping(project, applied), ...rewritten]);
    return plan;
  });
}

/** The latest plan and every approval, latest first. */
export function undoable(project: Project): Applied[] {
  return readJournal(project)
    .reverse()
    .filter(({ isApproval }, index) => index === 0 || isApproval);
}

/** It names a mechanism of the earlier one, and adds nothing to the config itself. */
function reliesOn({ names = [], edits }: Plan, earlier: Plan): boolean {
  const mechanisms = earlier.names?.slice(2).filter((name) => !/[./]/.test(name)) ?? [];
  return names.slice(2).some((name) => mechanisms.includes(name)) && edits.every(({ path }) => path !== CONFIG_PATH);
}

/** A later edit as it would have been, had a plan never been applied. Undoing it then leaves nothing of either. */
function withoutEarlier(project: Project, undone: Plan, reversed: readonly FileEdit[], later: FileEdit): FileEdit {
  const earlier = reversed.find(({ path }) => path === later.path);
  if (!earlier) return later;
  const without = (text: string | null) =>
    text === earlier.after ? earlier.before : text === null ? undefined : reverseWithin(project, undone, earlier, text);
  const [before, after] = [without(later.before), without(later.after)];
  return before === undefined || after === undefined ? later : { ...later, before, after };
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
  { isApproval, edits }: Plan,
  { path, before, after }: FileEdit,
  now: string,
): string | undefined {
  if (after === null) return undefined;
  if (path === readConfig(project).log) return isApproval ? withdrawMechanisms(now, before ?? '', after) : undefined;
  if (path === CONFIG_PATH && edits.some(({ isWiring }) => isWiring))
    return reverseJson(now, before ?? '{}', after, ['checks', 'guards']);
  if (path.endsWith('.json'))
    return before === null && !isApproval ? undefined : reverseJson(now, before ?? '{}', after);
  return /(?:\.mdc?|\.rules|[\\/]exclude)$/.test(path) ? reverseLines(now, before ?? '', after) : undefined;
}
