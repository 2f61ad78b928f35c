// An experiment's result: its numbers, its diff, and applying it.
import { applyResult, isApplied, type Result, resultOf, resultToApply } from '../flows/experiment/result';
import type { Run } from '../flows/runs/run';
import type { Project } from '../project/project';
import type { Outcome } from './command';
import { filesJson } from './json';
import { editLines } from './lines';
import type { Terminal } from './terminal';

const APPLIED = 'The result is applied. "misslog undo" takes it back.';

/** Adds the result to a run's outcome. With --yes, the run has tried to apply it already. */
export async function withResult(project: Project, terminal: Terminal, run: Run, outcome: Outcome): Promise<Outcome> {
  const result = resultOf(project, run.id, run);
  if (!result) return outcome;
  const { plan } = result;
  terminal.say(editLines(plan?.edits ?? []));
  const mayAsk = plan && run.state === 'converged' && !terminal.yes && !isApplied(project, plan);
  if (mayAsk && (await terminal.agrees('Apply this to your files?'))) await applyResult(project, plan);
  const json = jsonOf(project, result);
  const next = json.applied
    ? APPLIED
    : `Your files are as they were. To apply the result: misslog run --apply ${run.id}`;
  return { ...outcome, json: { ...outcome.json, ...json }, lines: [...outcome.lines, ...(plan ? [next] : [])] };
}

export async function applyOutcome(project: Project, terminal: Terminal, id: string | true): Promise<Outcome> {
  const { run, ...result } = resultToApply(project, id === true ? 'latest' : id);
  if (!isApplied(project, result.plan)) {
    terminal.say(editLines(result.plan.edits));
    await terminal.requireConsent('Apply this to your files?');
    await applyResult(project, result.plan);
  }
  return { json: { id: run.id, ...jsonOf(project, result) }, lines: [APPLIED] };
}

function jsonOf(project: Project, { metric, plan }: Result) {
  return { metric, files: plan ? filesJson(plan) : [], applied: plan !== undefined && isApplied(project, plan) };
}
