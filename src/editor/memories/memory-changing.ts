// Editing, restoring, deleting and promoting a memory.
import * as vscode from 'vscode';
import { agentById } from '../../agents/agents';
import { applyPlan } from '../../changes/journal';
import { logToWrite } from '../../config/read-config';
import { planDelete, planRestore, requestToPaste } from '../../memories/change-memory';
import { statementsOf } from '../../memories/statements';
import type { Checked } from '../../overview/memories';
import type { Plan } from '../../project/plan';
import { logMemoryAsMiss, promoteMemory } from '../../proposals/for-memory';
import { noteSaves } from '../../turns/saves';
import { type CommandContext, refuseUnsaved } from '../commands/command-context';
import { pick } from '../display/ask';
import { offerUndo, pathsOf } from '../plans/plan-commands';
import { showProposal } from '../proposals/proposal-commands';
import { chooseMemory, chooseVersion, markAsOwn, NOT_DELETED, SEVERAL_VERSIONS } from './memory-reading';

/** A save makes a version, which Restore can take back. */
export async function editMemory(context: CommandContext): Promise<void> {
  const memory = await chooseMemory(context, NOT_DELETED);
  if (memory?.path) await vscode.window.showTextDocument(context.repository.uriOf(memory.path));
  else if (memory) await copyRequest(context, memory, requestToPaste(context.repository.project, memory, 'edit'));
}

export async function restoreMemory(context: CommandContext): Promise<void> {
  const memory = await chooseMemory(context, SEVERAL_VERSIONS);
  const number =
    memory && (context.version ?? (await chooseVersion(memory, 'Restore which version?', memory.versions.length)));
  if (!memory || number === undefined) return;
  const { repository } = context;
  if (!memory.path)
    return copyRequest(context, memory, requestToPaste(repository.project, memory, { restore: number }));
  await apply(context, planRestore(repository.project, memory, number));
  await markAsOwn(repository, ({ id }) => id === memory.id);
}

export async function deleteMemory(context: CommandContext): Promise<void> {
  const memory = await chooseMemory(context, NOT_DELETED);
  if (memory?.path) await apply(context, planDelete(context.repository.project, memory));
  else if (memory) await copyRequest(context, memory, requestToPaste(context.repository.project, memory, 'delete'));
}

export async function promote(context: CommandContext): Promise<void> {
  const memory = await chooseMemory(context);
  const statement = memory && (await chooseStatement(memory, 'Promote to Steering'));
  if (memory && statement)
    await showProposal(context, await promoteMemory(await context.repository.current(), memory, statement));
}

export async function logMemory(context: CommandContext): Promise<void> {
  const { repository } = context;
  const memory = await chooseMemory(context);
  const statement = memory && (await chooseStatement(memory, 'Log as a Miss'));
  if (!memory || !statement) return;
  const logPath = logToWrite((await repository.current()).config);
  refuseUnsaved(repository, [logPath]);
  const miss = await logMemoryAsMiss(repository.project, logPath, memory, statement);
  await noteSaves(repository.project, [logPath]);
  const review = () => vscode.commands.executeCommand('misslog.openProposal', { repository, miss });
  context.messages.inform(`Logged miss #${miss}.`, { 'Open Proposal': review });
}

async function chooseStatement(memory: Checked, title: string): Promise<string | undefined> {
  const items = statementsOf(memory).map((text) => ({ label: text, text }));
  const options = { title, placeHolder: 'Which part of it must always hold?' };
  return (items.length > 1 ? await pick(items, options) : items[0])?.text;
}

async function apply(context: CommandContext, plan: Plan): Promise<void> {
  const { repository } = context;
  refuseUnsaved(repository, pathsOf(plan));
  await applyPlan(repository.project, plan);
  await repository.memories.current();
  offerUndo(context, `Done: ${plan.title}.`, plan);
}

async function copyRequest(
  { messages, documents }: CommandContext,
  { agent }: Checked,
  request: string,
): Promise<void> {
  await vscode.env.clipboard.writeText(request);
  messages.inform(
    `Only ${agentById(agent ?? '')?.name} changes its memories. The request is copied: paste it into its chat.`,
    { 'Show the Request': () => documents.show('Request to paste.md', request) },
  );
}
