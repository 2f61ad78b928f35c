import * as vscode from 'vscode';
import { acceptResult } from '../../checks/results';
import { describePause, pause, resume } from '../../config/pause';
import { allow, canBeAllowed, type Catch } from '../../gate/allowances';
import { MisslogError } from '../../project/errors';
import { narrowingOf } from '../../proposals/narrowing/narrowing';
import type { CommandContext } from '../commands/command-context';
import { pick } from '../display/ask';
import { showProposal } from '../proposals/proposal-commands';
import { withReplayProgress } from '../proposals/replay-progress';

const RECENT_CATCHES = 20;

export const allowCatch = (context: CommandContext) => lift(context, false);
export const markWrong = (context: CommandContext) => lift(context, true);
export const pauseUntilResumed = (context: CommandContext) => pauseFor(context);
export const pauseForAnHour = (context: CommandContext) => pauseFor(context, 60);

async function lift(context: CommandContext, wasWrong: boolean): Promise<void> {
  const caught = context.caught ?? (await chooseCatch(context));
  if (!caught) return;
  await allow(context.repository.project, caught, wasWrong);
  context.messages.mention(`${caught.item} is lifted for that session`);
  if (wasWrong) await offerNarrowing(context, caught.item);
}

async function offerNarrowing(context: CommandContext, item: string): Promise<void> {
  const { repository, messages } = context;
  await repository.refresh('harness');
  const state = await repository.current();
  const narrowing = await withReplayProgress(undefined, ({ signal }) => narrowingOf(state, item, signal));
  if (!narrowing) return;
  const { passing, proposal, reason } = narrowing;
  if (proposal && passing > 0) return showProposal(context, proposal.name);
  const open = () => vscode.commands.executeCommand('misslog.openProposal', { repository, proposal: proposal?.id });
  messages.inform(`${item}: ${reason}`, proposal ? { 'Make It Warn…': open } : {});
}

export async function acceptFailure({ repository, check }: CommandContext): Promise<void> {
  if (check !== undefined) await acceptResult(repository.project, check);
}

async function pauseFor({ repository, messages }: CommandContext, minutes?: number): Promise<void> {
  repository.checks.cancel();
  messages.mention(`Guards and checks are ${describePause(await pause(repository.project, minutes))}`);
}

export function resuming({ repository }: CommandContext): void {
  resume(repository.project);
}

async function chooseCatch({ repository }: CommandContext): Promise<Catch | undefined> {
  const catches = (await repository.current()).events.filter(canBeAllowed).slice(-RECENT_CATCHES).reverse();
  if (catches.length === 0) throw new MisslogError('No guard or check has caught an agent yet.');
  const items = catches.map((caught) => ({
    label: caught.item,
    description: new Date(caught.at).toLocaleString(),
    detail: caught.detail,
    caught,
  }));
  return (await pick(items, { placeHolder: 'Which catch?', matchOnDetail: true }))?.caught;
}
