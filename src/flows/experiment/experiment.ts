// Measures a number in a scratch copy, and keeps each change of the targets that improves it.
import { MisslogError } from '../../project/errors';
import type { FileEdit } from '../../project/plan';
import { decode } from '../../project/text-file';
import { asSentence, counted } from '../../project/wording';
import { nameOfPlace } from '../definitions/flow';
import { COUNTS_FINDINGS } from '../definitions/loop-schema';
import { ownScript } from '../engine/agent-command';
import { Halt, roundsAllowed, type StepEnd } from '../engine/context';
import type { Best, Context } from './judge-attempt';
import { measure } from './measure';
import { runChecks } from './regressions';
import { applyResult, figuresSchema, isApplied, mergedWith, resultOf } from './result';
import { playRound } from './round';
import { baseOf, filesMatching, targetsOf } from './targets';
import { withWorkbench, type Workbench } from './workbench';

export async function experiment(context: Context): Promise<StepEnd> {
  const { project, id, run, step, visit, signal } = context;
  const { checkOnly, target: only } = run.settings;
  const targets = checkOnly ? [] : await targetsOf(project, run.flow, step.target, only);
  const script = checkOnly ? [] : ownScript(step.agentCommand ?? run.settings.agentCommand);
  const stop = await withWorkbench(project, [...targets, ...script], signal, async (bench) => {
    const matching = async () =>
      only === undefined ? filesMatching(bench.copy.project, step.target, baseOf(project, run.flow)) : [];
    let best = await startingPoint(context, bench);
    for (;;) {
      const ending = endingAt(context, best.value);
      if (ending) return ending;
      best = await playRound(context, bench, { targets: new Set(targets), matching }, best);
    }
  }).catch((error: unknown) => {
    if (error instanceof Halt && hasGained(context)) return { state: error.state, reason: error.message };
    throw error;
  });

  const { metric, plan } = resultOf(project, id, run) ?? {};
  if (!metric || !plan) {
    if (stop.state !== 'converged' && step.onExhausted) context.note(`The loop says: ${step.onExhausted}`);
    return stop;
  }
  if (context.yes && !isApplied(project, plan))
    await applyResult(project, plan).catch((error: unknown) => {
      if (!(error instanceof MisslogError)) throw error;
      context.note(error.message);
    });
  const kept = counted(visit.rounds.filter((round) => round.metric?.kept).length, 'change');
  const gain = `${metric.name} went from ${metric.baseline} to ${metric.best}, with ${kept} kept.`;
  return { state: 'converged', reason: stop.state === 'converged' ? gain : `${gain} ${stop.reason}` };
}

/** The baseline, or on a resume the changes that were kept. */
async function startingPoint(context: Context, bench: Workbench): Promise<Best> {
  const { project, id, run, step, visit, signal } = context;
  const known = figuresSchema.safeParse(visit.data).data;
  const kept = (known && resultOf(project, id, run)?.plan?.edits) ?? [];
  const edits = kept.flatMap((edit) => rebased(bench, edit));
  const tree = (await bench.copy.ownGit(['rev-parse', 'HEAD^{tree}'])).trim();
  await bench.lay(edits, []);
  context.progress(`Measuring ${step.metric.name}.`);
  const { output, ...measured } = await measure(bench, step.metric, signal);
  // Noise must not move the mark that was reached. In another tree, that mark says nothing.
  const value = known?.tree === tree ? known.best : measured.value;
  if (value === undefined) {
    const reason = asSentence(`${nameOfPlace(run.flow)}: "metric" ${measured.why}`);
    // There is nothing to resume.
    if (!known) [run.outcome, run.reason, visit.finishedAt] = ['blocked', reason, new Date().toISOString()];
    throw new MisslogError(reason);
  }
  const hasMoved = known && known.tree !== tree && value !== known.best;
  if (hasMoved) context.note(`The working tree has changed since, and ${step.metric.name} is now ${value}.`);
  visit.data = { baseline: known && kept.length > 0 ? known.baseline : value, best: value, tree };
  await context.save();
  context.progress(`${step.metric.name} is ${value}.`);
  if (run.settings.checkOnly) return { edits, value, output, checks: [] };

  await bench.lay(edits);
  const checks = await runChecks(bench, step.checks, signal);
  for (const [name, { reason }] of checks)
    if (reason) context.note(asSentence(`The check "${name}" protects nothing, as it ${reason}`));
  if (checks.length > 0) await bench.lay(edits);
  return { edits, value, output, checks };
}

/** An edit that overlaps what the person has written since stays as it is, so that applying it is refused. */
function rebased(bench: Workbench, edit: FileEdit): FileEdit[] {
  const bytes = bench.original(edit.path);
  const before = bytes && decode(bytes);
  const after = mergedWith(edit, before);
  return after === undefined ? [edit] : after === before ? [] : [{ ...edit, before, after }];
}

function endingAt(context: Context, value: number): StepEnd | undefined {
  const { run, step, visit, worker } = context;
  const [{ rounds }, { name, extract, direction }] = [visit, step.metric];
  const isClean = extract === COUNTS_FINDINGS && direction === 'minimize' && value === 0;
  if (run.settings.checkOnly || isClean) return { state: 'converged', reason: `${name} is ${value}.` };
  if (worker?.onlyAdvises && rounds.length > 0)
    return { state: 'stuck', reason: `${worker.name} only advises, so ${name} is still ${value}.` };
  const flat = rounds.length - 1 - rounds.findLastIndex(({ metric }) => metric?.kept);
  if (flat >= (step.noImprovementStop ?? Infinity))
    return { state: 'stuck', reason: `${counted(flat, 'round')} in a row did not improve on ${value}.` };
  if (rounds.length < roundsAllowed(context, step.maxIterations)) return undefined;
  return hasGained(context)
    ? { state: 'converged' }
    : { state: 'exhausted', reason: `${name} is still ${value} after ${counted(rounds.length, 'round')}.` };
}

function hasGained({ visit }: Context): boolean {
  return visit.rounds.some(({ metric }) => metric?.kept);
}
