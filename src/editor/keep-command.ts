import * as vscode from 'vscode';
import { applyPlan } from '../changes/journal';
import { describeOutcome, planKeeping } from '../counterexamples/plan-keeping';
import { MisslogError } from '../project/errors';
import { type CommandContext, refuseUnsaved } from './command-context';
import { offerUndo } from './plan-commands';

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
  const kept = outcomes.find(({ state }) => state === 'kept');
  if (!kept) {
    if (outcomes.some(({ reason }) => reason)) throw new MisslogError(report);
    messages.inform(report);
    return;
  }
  await applyPlan(project, plan);
  const [edit] = plan.edits;
  const before = edit?.before?.split('\n') ?? [];
  const line = edit?.after?.split('\n').findIndex((text, at) => text.trim() !== '' && text !== before[at]) ?? 0;
  await vscode.window.showTextDocument(repository.uriOf(kept.path), { selection: new vscode.Range(line, 0, line, 0) });
  offerUndo(context, report, plan);
}
