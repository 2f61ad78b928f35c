import * as vscode from 'vscode';
import { MisslogError } from '../../project/errors';
import { requireTrust } from '../../project/project';
import { Repository } from '../workspace/repository';
import type { Services, Target } from './command-context';
import type { ProjectCommand } from './command-table';

export async function runCommand(
  { name, onlyReads, load }: ProjectCommand,
  args: readonly unknown[],
  services: Services,
): Promise<void> {
  const target = await targetOf(name, args, services);
  if (!target) return;
  // A command that is hidden from the menus can still be called.
  if (!onlyReads) requireTrust(target.repository.project);
  const handler = await load();
  await handler({ ...target, ...services });
  if (!onlyReads) await target.repository.refresh('harness');
}

async function targetOf(
  name: string,
  args: readonly unknown[],
  { workspace, preview }: Services,
): Promise<Target | undefined> {
  const [argument] = args;
  const given = [argument, (argument as { target?: unknown } | undefined)?.target].find(isTarget);
  const decides = ['approve', 'editProposal', 'reject', 'tryInEval'].includes(name);
  // A row that is clicked while its view refreshes arrives as nothing, and the open diff must not stand in for it.
  if ((decides || name === 'approveCheckpoint') && args.length > 0 && !argument)
    throw new MisslogError('The list has just changed. Try again.');
  const reviewed = decides ? preview.activeTarget : undefined;
  if (given ?? reviewed) return given ?? reviewed;
  const ofSelection =
    name === 'logSelection' || name === 'enforceRule'
      ? workspace.holding(vscode.window.activeTextEditor?.document.uri)
      : undefined;
  const repository = ofSelection ?? (await workspace.choose());
  return repository && { repository };
}

function isTarget(value: unknown): value is Target {
  return (value as Partial<Target> | undefined)?.repository instanceof Repository;
}
