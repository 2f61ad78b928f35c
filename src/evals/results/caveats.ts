// What a run can and cannot say, from what undoes it to what only narrows it.
import { asSentence, counted, someOf } from '../../project/wording';
import { AFTER, type Run, type Trial } from '../runs/run';
import { type Comparison, isSignificant, isTested, LEVEL } from './comparisons';
import { twinsOf } from './conclusion';
import { pValue } from './figures';
import { describeAgreement } from './queue';
import { standInOf } from './stand-in';
import type { Figures, TaskSet } from './summary';
import { countOf } from './tallies';

type Sentence = string | false | null | undefined;

/** Two-sided, five tasks that all agree give 0.0625. */
const FEWEST_TASKS = 6;

export function caveatsOf(run: Run, figures: Figures): string[] {
  const [standIn, twins] = [standInOf(run), twinsOf(run)];
  const onSet = standIn ? onStandIn : onTests;
  const comparisonsIn = (set: TaskSet | null) =>
    set?.comparisons.filter(({ arm }) => !twins.includes(arm)).filter(isTested) ?? [];
  return [
    standIn && `This is no evidence that a harness helps: ${standIn}. It shows only that the tasks and graders ran.`,
    ...onGaps(run, figures),
    ...onArms(run, figures),
    ...onSet(comparisonsIn(figures), 'these tasks'),
    ...onSet(comparisonsIn(figures.heldOut), 'the held-out tasks'),
    figures.isEvidence &&
      !figures.heldOut &&
      'No task was held out, so a gain may come from a harness that was written for these very tasks.',
    ...onModels(run, figures),
    figures.agreement && describeAgreement(figures.agreement),
    figures.load && figures.load.mean > 1 && 'The machine had more work than cores, so times and time-outs say little.',
    ...run.notes,
  ].filter((sentence): sentence is string => !!sentence);
}

function onGaps({ state, stopped, shard, trials }: Run, { progress }: Figures): Sentence[] {
  const { errors, waiting } = countOf(trials);
  const onFlagged = (wanted: Trial['flags'][number]['kind'], deed: string) => {
    const { length } = trials.filter(({ flags }) => flags.some(({ kind }) => kind === wanted));
    return length > 0 && `${counted(length, 'trial')} ${deed}. A pass there may be unearned, and is still counted.`;
  };
  return [
    state !== 'finished' &&
      `The run has ${counted(progress.total - progress.done, 'trial')} left. Stopping when the figures look good overstates a difference.`,
    state === 'interrupted' && stopped && `It stopped early: ${asSentence(stopped)}`,
    shard &&
      shard.count > 1 &&
      `This is shard ${shard.index} of ${shard.count}. The other tasks are missing until the shards are merged.`,
    errors > 0 && `${counted(errors, 'trial')} ended in an error, which is neither a pass nor a failure.`,
    waiting > 0 &&
      `${counted(waiting, 'trial has', 'trials have')} no result until a person answers: see "misslog eval queue".`,
    onFlagged('reached', 'reached for the hidden tests or the answers'),
    onFlagged('weakened', 'weakened the way that the tests are run'),
  ];
}

function onArms(run: Run, { silentArms }: Figures): Sentence[] {
  const twins = twinsOf(run);
  return [
    twins.length > 0 &&
      `The harness in ${quoted(twins)} is the same as in "${AFTER}", so any difference between them is chance.`,
    silentArms.length > 0 && `No hook fired in ${quoted(silentArms)}, so its guards and checks were not measured.`,
    ...run.arms.map(
      ({ name, differs, without }) =>
        without === undefined &&
        differs.length > 1 &&
        `${differs.length} files changed together from "${name}": ${someOf(differs)}. This cannot say which one mattered, and --ablate can.`,
    ),
  ];
}

function onStandIn(comparisons: readonly Comparison[], tasks: string): Sentence[] {
  const figures = comparisons.map(({ arm, p }) => `${pValue(p)} against "${arm}"`);
  return [
    figures.length > 0 &&
      `On ${tasks}, an exact test, stratified by task, gives ${someOf(figures)}. That describes the stand-in, and no agent.`,
  ];
}

function onTests(comparisons: readonly Comparison[], tasks: string): Sentence[] {
  const [first] = comparisons;
  if (!first) return [];
  const findings = comparisons.filter(({ verdict }) => verdict === 'better' || verdict === 'worse');
  const rest = comparisons.filter((each) => !findings.includes(each));
  const smallest = Math.min(...rest.map(({ smallestP }) => smallestP));
  const test = `an exact test, stratified by task`;
  const alone = comparisons.length === 1 ? ` gives ${pValue(first.p)}, and` : '';
  return [
    comparisons.length > 1 &&
      `On ${tasks}, ${comparisons.length} arms were compared with "${AFTER}". Each p-value is adjusted for that, by Holm's method.`,
    ...findings.map(
      ({ arm, verdict, p }) =>
        `On ${tasks}, "${AFTER}" passed ${verdict === 'better' ? 'more' : 'less'} often than "${arm}", by more than chance explains (${pValue(p)} in ${test}).`,
    ),
    rest.length > 0 &&
      `On ${tasks}, ${test},${alone} cannot tell "${AFTER}" from ${quoted(rest.map(({ arm }) => arm))}. That does not show that they are equal.`,
    rest.length > 0 &&
      !isSignificant(smallest) &&
      `No outcome of so few trials could have reached ${LEVEL}: the best is ${pValue(smallest)}. Run more trials.`,
    ...(findings.length > 0 ? findings : comparisons.length === 1 ? comparisons : []).map((comparison) =>
      onWiderClaim(comparison, tasks),
    ),
  ];
}

function onWiderClaim({ arm, byTask: { better, worse, same, p } }: Comparison, tasks: string): string {
  const counts = `against "${arm}", ${better} of ${tasks} did better, ${worse} worse and ${same} the same (${pValue(p)} in a sign test)`;
  const tooFew = better + worse < FEWEST_TASKS ? ` That takes at least ${FEWEST_TASKS} tasks that differ.` : '';
  const claim = isSignificant(p)
    ? 'It should carry over to tasks like them.'
    : `It supports no claim about other tasks.${tooFew}`;
  return `For a wider claim each task counts once: ${counts}. ${claim}`;
}

function onModels({ agentCommand, agentName }: Run, { model, models }: Figures): Sentence[] {
  return [
    models.length > 1 &&
      `Different models answered: ${someOf(models)}. A difference may be theirs, and not the harness's.`,
    model === null &&
      `The model was not pinned, so ${agentCommand === undefined ? agentName : 'the command'} may use another next time. Pin it with --model.`,
  ];
}

function quoted(arms: readonly string[]): string {
  return someOf(arms.map((arm) => `"${arm}"`));
}
