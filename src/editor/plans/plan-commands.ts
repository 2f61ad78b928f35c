import * as vscode from 'vscode';
import { applyPlan, readJournal } from '../../changes/journal';
import { undo as undoPlan, undoable } from '../../changes/undo';
import { MisslogError } from '../../project/errors';
import type { Plan } from '../../project/plan';
import { planRepair } from '../../project/problem';
import { type CommandContext, refuseUnsaved } from '../commands/command-context';
import { pick } from '../display/ask';

export async function repair({ repository, problem }: CommandContext): Promise<void> {
  if (!problem?.repair) return;
  const plan = await planRepair(problem, problem.repair);
  refuseUnsaved(repository, pathsOf(plan));
  await applyPlan(repository.project, plan);
  const renamed = plan.edits.some(({ after }) => after === null) ? plan.edits[0] : undefined;
  if (renamed) await vscode.window.showTextDocument(repository.uriOf(renamed.path));
}

/** A button names its plan, and a row its miss. From the palette, the person is asked. */
export async function undo({ repository, messages, plan: id, miss }: CommandContext): Promise<void> {
  const plans = undoable(repository.project).filter(
    (plan) => (id ?? plan.id) === plan.id && (miss === undefined || plan.names?.includes(String(miss))),
  );
  if (plans.length === 0)
    throw new MisslogError(
      miss === undefined ? 'There is nothing to undo.' : `Nothing was approved for #${miss} in this worktree.`,
    );
  const items = plans.map((plan) => ({
    icon: 'discard',
    label: plan.title,
    detail: pathsOf(plan).join(', '),
    plan,
  }));
  const plan = id === undefined ? (await pick(items, { title: 'Undo a Change' }))?.plan : plans[0];
  if (!plan) return;
  refuseUnsaved(repository, pathsOf(plan));
  const [note] = (await undoPlan(repository.project, plan.id))?.notes ?? [];
  if (note) messages.inform(note);
  messages.mention(`Undone: ${plan.title}`);
}

/** For a plan that has just been applied. Several notes are too much for a notification, and open as a page. */
export function offerUndo(
  { repository, messages, documents }: CommandContext,
  message: string,
  { title, edits }: Plan,
  notes: readonly string[] = [],
): void {
  const plan = readJournal(repository.project).findLast((each) => each.title === title)?.id;
  const page = `# ${title}: next steps\n\n${notes.map((note) => `- ${note}\n`).join('')}`;
  const hasPage = notes.length > 1;
  messages.inform([message, ...(hasPage ? [`${notes.length} steps are left for you.`] : notes)].join(' '), {
    ...(hasPage && { 'Show the Steps': () => documents.show('Next steps.md', page) }),
    ...(edits.length > 0 && { Undo: () => vscode.commands.executeCommand('misslog.undo', { repository, plan }) }),
  });
}

export function pathsOf(plan: Plan): string[] {
  return plan.edits.map((edit) => edit.path);
}
