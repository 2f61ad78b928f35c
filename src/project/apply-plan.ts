import { readlinkSync, rmSync, statSync } from 'node:fs';
import { messageOf, MisslogError } from './errors';
import { entryAt } from './file-kind';
import { unlessLocked, withLock } from './lock';
import { orNothing } from './or-nothing';
import { absolutePath, realPath } from './paths';
import { type FileEdit, type Plan, planSchema, reverseEdit } from './plan';
import { intentFile, type Project, requireTrust } from './project';
import { stagingBeside } from './replace-file';
import { StoredFormat } from './stored';
import { readBytes, readLargeText } from './text-file';
import { escapeOf, verifyPlan } from './verify-plan';
import { asSentence } from './wording';
import { writeEdit } from './write-edit';

const intents = new StoredFormat(1, planSchema);

/** `records` are edits to Misslog's own state that stand or fall with the plan. */
export type Apply = (plan: Plan, records?: readonly FileEdit[]) => Promise<void>;

/**
 * The only way to change a user's files. `work` runs under the worktree's write lock, so what it reads
 * is still true when it applies its plan.
 */
export async function changeFiles<Result>(project: Project, work: (apply: Apply) => Promise<Result>): Promise<Result> {
  requireTrust(project);
  return withLock(project, 'write', async () => {
    await rollBack(project);
    return work((plan, records = []) => applyWhole(project, plan, records));
  });
}

/** Takes back a plan whose process was killed. Where that fails, the next change tries again and says why. */
export async function rollBackKilled(project: Project): Promise<void> {
  await unlessLocked(project, 'write', () => rollBack(project)).catch(() => undefined);
}

/** Notes what else it takes to bring back the files that a plan is about to delete, or to strip of their byte order mark. */
export function reversible(project: Project, plan: Plan): Plan {
  const edits = plan.edits.map((edit) => {
    const file = absolutePath(project.root, edit.path);
    const isMarked = edit.before?.startsWith('\uFEFF');
    const isLost = edit.after === null || (isMarked && !edit.after.startsWith('\uFEFF'));
    const stats = isLost ? orNothing(() => statSync(file)) : undefined;
    if (!stats) return edit;
    const mark = isMarked ? readBytes(file)?.toString('hex', 0, 2) : undefined;
    return { ...edit, entry: { mode: stats.mode & 0o777, link: orNothing(() => readlinkSync(file)), mark } };
  });
  return { ...plan, edits };
}

async function applyWhole(project: Project, plan: Plan, records: readonly FileEdit[]): Promise<void> {
  verifyPlan(project, plan);
  const edits = [...reversible(project, plan).edits, ...records];
  try {
    // One file is replaced in one step. Several need a note of intent, from which a killed run is rolled back.
    if (edits.length > 1) await intents.write(intentFile(project), { title: plan.title, edits });
    for (const edit of edits) await writeEdit(project, edit);
    if (edits.length > 1) rmSync(intentFile(project));
  } catch (error) {
    const outcome = await rollBack(project).then(
      () => 'Nothing was changed.',
      () => 'What was written so far is taken back once Misslog can write again.',
    );
    throw new MisslogError(`${asSentence(messageOf(error))} ${outcome}`);
  }
}

/** A file that has been edited since stays as it is. */
async function rollBack(project: Project): Promise<void> {
  if (!entryAt(intentFile(project))) return;
  const edits = intents.read(intentFile(project))?.edits.filter((edit) => !escapeOf(project, edit.path)) ?? [];
  for (const edit of edits) {
    const file = absolutePath(project.root, edit.path);
    orNothing(() => rmSync(stagingBeside(realPath(file))));
    const isWritten = orNothing(() => readLargeText(file)) === edit.after;
    if (isWritten) await writeEdit(project, reverseEdit(edit));
  }
  rmSync(intentFile(project), { force: true });
}
