import * as vscode from 'vscode';
import { autofixCommand } from '../../checks/output/autofix';
import type { Check } from '../../checks/schema';
import { catchOf } from '../../gate/allowances';
import { describeFinding, type Finding } from '../../project/finding';
import { oneLine } from '../../project/wording';
import type { Target } from '../commands/command-context';
import { quickFix } from '../display/annotations';
import { rulesAt } from '../harness/enforce-rule';
import type { Repository } from '../workspace/repository';
import type { Workspace } from '../workspace/workspace';
import type { Diagnostics, Shown } from './diagnostics';

/** The light bulb: repairs, acceptance, Enforce This Rule, and Log as a Miss on a finding or a selection. */
export function registerCodeActions(workspace: Workspace, diagnostics: Diagnostics): vscode.Disposable {
  return vscode.languages.registerCodeActionsProvider(
    { scheme: 'file' },
    {
      provideCodeActions(document, range, context) {
        const enforcing = rulesAt(workspace, document, range.start.line).map((target, _index, all) =>
          quickFix(
            `Enforce This Rule${all.length > 1 ? `: ${oneLine(target.text, 60)}` : ''}`,
            'misslog.enforceRule',
            target,
          ),
        );
        if (!vscode.workspace.isTrusted) return enforcing;
        const ours = context.diagnostics.flatMap((diagnostic) => diagnostics.find(document.uri, diagnostic) ?? []);
        const actions = [
          ...enforcing,
          ...new Map(ours.flatMap(actionsFor).map((action) => [action.title, action])).values(),
        ];
        // Only on request: a bulb beside every selection would be noise.
        const wasAsked = context.triggerKind === vscode.CodeActionTriggerKind.Invoke;
        if (!wasAsked || range.isEmpty || ours.some(({ finding }) => finding)) return actions;
        return [...actions, quickFix('Log the selection as a miss', 'misslog.logSelection')];
      },
    },
    { providedCodeActionKinds: [vscode.CodeActionKind.QuickFix] },
  );
}

/** The accepted check is asked, since the config as it stands may hold a command that nobody has read. */
export function autofixFor({ state }: Repository, finding: Finding): Check | undefined {
  const check = state?.rules.checks.get(finding.source);
  const run = check && autofixCommand(check, finding);
  return check && run !== undefined ? { ...check, run, report: undefined } : undefined;
}

function actionsFor({ repository, diagnostic, problem, finding, by }: Shown): vscode.CodeAction[] {
  const on = (title: string, command: string, target: Partial<Target> = {}) =>
    Object.assign(quickFix(title, command, { repository, ...target }), { diagnostics: [diagnostic] });
  if (finding) {
    const { source } = finding;
    const check = repository.state?.results.has(source) ? source : undefined;
    const caught = by && catchOf(repository.state?.events ?? [], finding, by);
    const text = `${check ? `The check "${check}" failed` : `"${source}" caught`}: ${describeFinding({ ...finding, line: null })}`;
    const fixer = autofixFor(repository, finding);
    return [
      ...(fixer ? [on(`Fix it with: ${oneLine(fixer.run, 80)}`, 'misslog.autofix', { finding })] : []),
      ...(finding.counterexample ? [on('Keep this input as a test', 'misslog.keepCounterexample', { finding })] : []),
      on('Copy as a prompt for the agent', 'misslog.copyPrompt', { finding }),
      on('Log as a miss', 'misslog.logMiss', { text }),
      ...(check
        ? [
            on(`Run "${check}" again`, 'misslog.runChecks', { check }),
            on(`Open the log of "${check}"`, 'misslog.openCheckLog', { check }),
            on(`Accept these failures of "${check}"`, 'misslog.acceptFailure', { check }),
          ]
        : []),
      ...(caught
        ? [
            on(`Accept it: allow "${source}" for that session`, 'misslog.allow', { caught }),
            on('This was wrong', 'misslog.markWrong', { caught }),
          ]
        : []),
    ];
  }
  if (problem?.repair)
    return [Object.assign(on(problem.repair.title, 'misslog.repair', { problem }), { isPreferred: true })];
  if (problem?.remedy === 'accept') return [on('Review and accept the config', 'misslog.accept')];
  if (problem?.remedy === 'doctor') return [on('Examine the hooks', 'misslog.doctor')];
  return problem?.remedy === 'set-up' ? [on('Set up Misslog again', 'misslog.setUp')] : [];
}
