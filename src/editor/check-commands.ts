import * as vscode from 'vscode';
import { logFile } from '../checks/results';
import { MisslogError } from '../project/errors';
import { isFile } from '../project/file-kind';
import { counted } from '../project/wording';
import type { CommandContext } from './command-context';
import { forQuickPick } from './plain-text';

export async function runChecks({ repository, check, messages }: CommandContext): Promise<void> {
  if ((await repository.current()).config.checks.size === 0) throw new MisslogError('The config has no checks to run.');
  const runs = [...(await repository.checks.runNow(check === undefined ? [] : [check])).values()];
  if (runs.some((run) => run.status !== 'passed'))
    await vscode.commands.executeCommand('workbench.actions.view.problems');
  else if (runs.length > 0) messages.mention(`${counted(runs.length, 'check')} passed`);
}

export function cancelChecks({ repository }: CommandContext): void {
  repository.checks.cancel();
}

export async function openCheckLog({ repository, check }: CommandContext): Promise<void> {
  const { project, results } = await repository.current();
  const items = [...results].map(([id, { status }]) => ({ label: forQuickPick(id), description: status, id }));
  if (check === undefined && items.length === 0) throw new MisslogError('No check has run yet.');
  const id = check ?? (await vscode.window.showQuickPick(items, { placeHolder: 'Which check?' }))?.id;
  if (id === undefined) return;
  if (!isFile(logFile(project, id))) throw new MisslogError(`"${id}" has not run yet.`);
  await vscode.window.showTextDocument(vscode.Uri.file(logFile(project, id)));
}

/** What a click on the status item offers. */
export async function showMenu({ repository }: CommandContext): Promise<void> {
  const { results, config, problems } = await repository.current();
  const hasProblems = problems.length > 0 || [...results.values()].some(({ status }) => status !== 'passed');
  const entries: [shown: boolean, label: string, command: string][] = [
    [repository.checks.isRunning, '$(debug-stop) Cancel Running Checks', 'misslog.cancelChecks'],
    [hasProblems, '$(warning) Show Problems', 'workbench.actions.view.problems'],
    [true, '$(add) Log a Miss', 'misslog.logMiss'],
    [config.checks.size > 0, '$(play) Run Checks', 'misslog.runChecks'],
    [results.size > 0, '$(output) Open Check Log', 'misslog.openCheckLog'],
    [config.exists, '$(gear) Open Config', 'misslog.openConfig'],
  ];
  const items = entries.filter(([shown]) => shown).map(([, label, command]) => ({ label, command }));
  const picked = await vscode.window.showQuickPick(items, { title: 'Misslog' });
  if (picked)
    await vscode.commands.executeCommand(
      picked.command,
      ...(picked.command.startsWith('misslog') ? [{ repository }] : []),
    );
}
