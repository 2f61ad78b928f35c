import * as vscode from 'vscode';
import { applyPlan, readJournal } from '../changes/journal';
import { undoLatest } from '../changes/undo';
import { findProposal, proposalsOf } from '../overview/overview';
import { MisslogError } from '../project/errors';
import type { Plan } from '../project/plan';
import { planRepair } from '../project/problem';
import { oneLine } from '../project/wording';
import { approve, needsHooks, reject } from '../proposals/decide';
import type { Proposal } from '../proposals/proposals';
import { type CommandContext, refuseUnsaved } from './command-context';
import { forQuickPick } from './plain-text';

export async function openProposal(context: CommandContext): Promise<void> {
  const { repository, preview, workspace } = context;
  const proposal = await chooseProposal(context);
  if (!proposal) return;
  const project = workspace.repositories.length > 1 ? ` in ${repository.name}` : '';
  await preview.show(`Proposal for #${proposal.miss.id}${project}: ${proposal.title}`, proposal.plan(), {
    repository,
    proposal: proposal.id,
  });
}

export async function approveProposal(context: CommandContext): Promise<void> {
  const { repository, preview, messages } = context;
  const chosen = await chooseProposal(context);
  if (!chosen) return;
  if (needsHooks(repository.project, chosen)) {
    const setUp = () => vscode.commands.executeCommand('misslog.setUp', { repository });
    messages.inform('A guard works through hooks. Set Misslog up, then approve this.', { 'Set Up': setUp });
    return;
  }
  refuseUnsaved(repository, pathsOf(chosen.plan()));
  const { plan } = await approve(repository.project, () => findProposal(repository.project, chosen.id));
  await preview.close({ repository, proposal: chosen.id });
  offerUndo(context, `Approved: ${plan.title}.`, plan);
}

export async function rejectProposal(context: CommandContext): Promise<void> {
  const { repository, preview } = context;
  const proposal = await chooseProposal(context);
  if (!proposal) return;
  reject(repository.project, proposal);
  await preview.close({ repository, proposal: proposal.id });
}

export async function repair({ repository, problem }: CommandContext): Promise<void> {
  if (!problem?.repair) return;
  const plan = await planRepair(problem, problem.repair);
  refuseUnsaved(repository, pathsOf(plan));
  await applyPlan(repository.project, plan);
  const renamed = plan.edits.some(({ after }) => after === null) ? plan.edits[0] : undefined;
  if (renamed) await vscode.window.showTextDocument(repository.uriOf(renamed.path));
}

/** `text` names the plan that a button was offered for. From the palette, the person is asked first. */
export async function undo({ repository, messages, text }: CommandContext): Promise<void> {
  const latest = readJournal(repository.project).at(-1);
  if (!latest) throw new MisslogError('There is nothing to undo.');
  if (text !== undefined && text !== latest.title)
    throw new MisslogError(`Undo "${latest.title}" first: it came later.`);
  const item = {
    label: `$(discard) Undo: ${forQuickPick(latest.title)}`,
    detail: forQuickPick(pathsOf(latest).join(', ')),
  };
  if (text === undefined && !(await vscode.window.showQuickPick([item], { title: 'Undo the Last Change' }))) return;
  refuseUnsaved(repository, pathsOf(latest));
  await undoLatest(repository.project);
  messages.mention(`Undone: ${forQuickPick(latest.title)}`);
}

export function offerUndo({ repository, messages }: CommandContext, message: string, plan: Plan): void {
  messages.inform(message, {
    Undo: () => vscode.commands.executeCommand('misslog.undo', { repository, text: plan.title }),
  });
}

export function pathsOf(plan: Plan): string[] {
  return plan.edits.map((edit) => edit.path);
}

async function chooseProposal({ repository, proposal, miss }: CommandContext): Promise<Proposal | undefined> {
  if (proposal !== undefined) return findProposal(repository.project, proposal);
  const state = await repository.current();
  if (miss !== undefined) return (await proposalsOf(state, [miss]))[0];
  if (state.proposals.length === 0)
    throw new MisslogError('There are no proposals. One comes when a miss happens again, or was costly.');
  const items = state.proposals.map((each) => ({
    label: forQuickPick(each.title),
    detail: forQuickPick(`#${each.miss.id} ${oneLine(each.miss.what)}`),
    each,
  }));
  return (await vscode.window.showQuickPick(items, { placeHolder: 'Which proposal?', matchOnDetail: true }))?.each;
}
