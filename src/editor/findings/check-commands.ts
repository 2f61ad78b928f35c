import * as vscode from 'vscode';
import { logFile } from '../../checks/results';
import { runCheck } from '../../checks/run-check';
import { MisslogError } from '../../project/errors';
import { isFile } from '../../project/file-kind';
import { describeFinding } from '../../project/finding';
import { counted } from '../../project/wording';
import { noteSaves } from '../../turns/saves';
import { type CommandContext, refuseUnsaved } from '../commands/command-context';
import { pick } from '../display/ask';
import { inStatusBar } from '../display/progress';
import { autofixFor } from './code-actions';

export async function runChecks({ repository, check, messages }: CommandContext): Promise<void> {
  const { findings, runs } = await repository.checks.runNow(check);
  if (findings.length > 0) await vscode.commands.executeCommand('workbench.actions.view.problems');
  else if (runs.size > 0) messages.mention(`${counted(runs.size, 'check')} passed`);
}

export async function autofix({ repository, finding }: CommandContext): Promise<void> {
  const fixer = finding && autofixFor(repository, finding);
  if (!finding || !fixer) return;
  refuseUnsaved(repository, finding.path === null ? [] : [finding.path]);
  const { reason } = await inStatusBar(fixer.run, () => runCheck(repository.project, finding.source, fixer, []));
  if (reason) throw new MisslogError(`\`${fixer.run}\` ${reason}.`);
  await noteSaves(repository.project, finding.path === null ? [] : [finding.path]);
}

export async function copyPrompt({ finding, messages }: CommandContext): Promise<void> {
  if (!finding) return;
  await vscode.env.clipboard.writeText(`"${finding.source}" reports: ${describeFinding(finding)}\n${finding.fix}`);
  messages.mention('Copied. Paste it to the agent.');
}

export function cancelChecks({ repository }: CommandContext): void {
  repository.checks.cancel();
}

export async function openCheckLog({ repository, check }: CommandContext): Promise<void> {
  const { project, results } = await repository.current();
  const items = [...results].map(([id, { status }]) => ({ label: id, description: status, id }));
  if (check === undefined && items.length === 0) throw new MisslogError('No check has run yet.');
  const id = check ?? (await pick(items, { placeHolder: 'Which check?' }))?.id;
  if (id === undefined) return;
  if (!isFile(logFile(project, id))) throw new MisslogError(`"${id}" has not run yet.`);
  await vscode.window.showTextDocument(vscode.Uri.file(logFile(project, id)));
}

/** What a click on the status item offers. */
export async function showMenu({ repository }: CommandContext): Promise<void> {
  const { results, config, problems, paused, isSetUp } = await repository.current();
  const hasProblems =
    problems.length + repository.guards.findings.length > 0 ||
    [...results.values()].some(({ status }) => status !== 'passed');
  const entries: [shown: boolean, icon: string, label: string, command: string][] = [
    [paused !== undefined, 'debug-continue', 'Resume', 'misslog.resume'],
    [repository.checks.isRunning, 'debug-stop', 'Cancel Running Checks', 'misslog.cancelChecks'],
    [hasProblems, 'warning', 'Show Problems', 'workbench.actions.view.problems'],
    [true, 'add', 'Log a Miss', 'misslog.logMiss'],
    [config.checks.size > 0, 'play', 'Run Checks', 'misslog.runChecks'],
    [results.size > 0, 'output', 'Open Check Log', 'misslog.openCheckLog'],
    [config.exists, 'gear', 'Open Config', 'misslog.openConfig'],
    [isSetUp && !paused, 'debug-pause', 'Pause for an Hour', 'misslog.pauseForAnHour'],
    [isSetUp && !paused, 'debug-pause', 'Pause Until Resumed', 'misslog.pause'],
  ];
  const items = entries.filter(([shown]) => shown).map(([, icon, label, command]) => ({ icon, label, command }));
  const picked = await pick(items, { title: 'Misslog' });
  if (picked)
    await vscode.commands.executeCommand(
      picked.command,
      ...(picked.command.startsWith('misslog') ? [{ repository }] : []),
    );
}
