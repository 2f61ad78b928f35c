import * as vscode from 'vscode';
import { applyPlan } from '../../changes/journal';
import { describeOutcome, planKeeping } from '../../counterexamples/plan-keeping';
import { MisslogError } from '../../project/errors';
import type { FileEdit } from '../../project/plan';
import { type CommandContext, refuseUnsaved } from '../commands/command-context';
import { offerUndo } from '../plans/plan-commands';
import type { Repository } from '../workspace/repository';

/** From the palette, it keeps those of all the checks. Like any quick fix it does not ask, and can be undone. */
export async function keepCounterexample(context: CommandContext): Promise<void> {
  const { repository, finding, messages } = context;
  const { project, results } = await repository.current();
  const all = finding ? [finding] : [...results.values()].flatMap(({ findings }) => findings);
  const findings = all.filter(({ counterexample }) => counterexample);
  if (findings.length === 0) throw new MisslogError('No check has failed with a counterexample.');
  refuseUnsaved(
    repository,
    findings.flatMap(({ path }) => path ?? []),
  );
  const { plan, outcomes } = await planKeeping(project, findings);
  const report = outcomes.map(describeOutcome).join(' ');
  const [edit] = plan.edits;
  if (!edit) {
    if (outcomes.some(({ reason }) => reason)) throw new MisslogError(report);
    messages.inform(report);
    return;
  }
  await applyPlan(project, plan);
  await showAddition(repository, edit);
  offerUndo(context, report, plan);
}

async function showAddition(repository: Repository, { path, before, after }: FileEdit): Promise<void> {
  const old = before?.split('\n') ?? [];
  const line = after?.split('\n').findIndex((text, at) => text.trim() !== '' && text.trim() !== old[at]?.trim()) ?? 0;
  const editor = await vscode.window.showTextDocument(repository.uriOf(path));
  // An open document has yet to hear of the write.
  if (!editor.document.isDirty) await vscode.commands.executeCommand('workbench.action.files.revert');
  editor.selection = new vscode.Selection(line, 0, line, 0);
  editor.revealRange(editor.selection, vscode.TextEditorRevealType.InCenter);
}
