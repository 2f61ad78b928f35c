// A result as a document, which the terminal and Markdown each lay out in their own way.
import { asSentence, counted, listed, percent } from '../../project/wording';
import { describeCost } from '../../sessions/cost';
import { SCORES, type Scores } from '../reviewer/scores';
import { AFTER, type Trial } from '../runs/run';
import { outcomeOfTrial } from '../runs/slots';
import { type Comparison, isTested } from './comparisons';
import { describeTest } from './conclusion';
import type { Ratio } from './differences';
import { describeCount, ofTrials } from './figures';
import { STANDING_WORDS } from './standings';
import type { Summary, TaskSet } from './summary';
import type { ArmResult, TaskResult } from './tallies';

export type Cell = string | { readonly text: string; readonly href: string };

export type Block =
  | { readonly kind: 'title' | 'heading' | 'text'; readonly text: string }
  | { readonly kind: 'list'; readonly items: readonly string[] }
  /** The first row names the columns. */
  | { readonly kind: 'table'; readonly rows: readonly (readonly Cell[])[] };

const MOST_LISTED = 20;
const OUTCOMES = { pass: 'passed', fail: 'failed', error: 'error', pending: 'waiting', unknown: 'waiting' };

/** `trials` leads to the transcripts and diffs. */
export function resultBlocks(summary: Summary, trials: Block): Block[] {
  const { headline, detail, arms, heldOut, regressions, flags, standings, caveats } = summary;
  const marked = standings.flatMap((task) => {
    const words = STANDING_WORDS[task.standing];
    return words
      ? `${task.name}: ${words[0]} (${ofTrials(task)} so far${task.byStandIn ? ', by a stand-in' : ''}). ${words[1]}`
      : [];
  });
  return [
    { kind: 'title', text: headline },
    { kind: 'text', text: detail },
    { kind: 'text', text: describeRun(summary) },
    { kind: 'list', items: Object.values(arms).map(({ name, label }) => `${name}: ${label}`) },
    ...listUnder('Regressions', regressions),
    ...setBlocks('Passes', summary, summary.k),
    ...(heldOut ? setBlocks('Held-out tasks', heldOut, summary.k) : []),
    ...listUnder(
      'Flags',
      bounded(flags.map((flag) => `${flag.task}, ${flag.arm}, trial ${flag.number}: ${asSentence(flag.detail)}`)),
    ),
    ...listUnder('Tasks that stand out', marked),
    { kind: 'heading', text: 'Transcripts and diffs' },
    trials,
    ...listUnder('What this can and cannot say', caveats),
  ];
}

export function describeRun({ id, agentName, model, models, trialsEach, spent, load }: Summary): string {
  const [answered, cost] = [listed(models) || model, describeCost(spent)];
  return [
    `Run ${id}: ${agentName}${answered ? ` with ${answered}` : ''}, ${counted(trialsEach, 'trial')} for each task and arm.`,
    ...(cost ? [`It took ${cost}.`] : []),
    ...(load ? [`The load for each core was ${load.mean.toFixed(1)}, and at most ${load.highest.toFixed(1)}.`] : []),
  ].join(' ');
}

/** Its outcome, and the graders that failed it. */
export function describeTrial(trial: Trial): string {
  const failed = trial.grades
    .filter(({ verdict, answer }) => (answer ?? verdict) === 'fail')
    .map(({ grader }) => grader);
  const outcome = trial.ending === 'timed-out' ? 'timed out' : OUTCOMES[outcomeOfTrial(trial)];
  return `${outcome}${trial.flags.length > 0 ? ', flagged' : ''}${failed.length > 0 ? ` (${failed.join('; ')})` : ''}`;
}

function setBlocks(heading: string, { arms, comparisons, reviewer }: TaskSet, k: number): Block[] {
  const all = Object.values(arms);
  const names = all[0]?.tasks.map(({ name }) => name) ?? [];
  if (names.length === 0) return [];
  const chance = (value: number | null) => (value === null ? '–' : percent(value));
  const row = (task: string, arm: string, result: TaskResult | ArmResult | undefined) =>
    result
      ? [[task, arm, describeCount(result), ...(k > 1 ? [chance(result.passAtK), chance(result.passAllK)] : [])]]
      : [];
  const rows = [
    ['Task', 'Arm', 'Passed (95% interval)', ...(k > 1 ? [`pass@${k}`, `pass^${k}`] : [])],
    ...names.flatMap((task, index) =>
      all.flatMap((arm, place) => row(place === 0 ? task : '', arm.name, arm.tasks[index])),
    ),
    ...(names.length > 1 ? all.flatMap((arm, place) => row(place === 0 ? 'All tasks' : '', arm.name, arm)) : []),
  ];
  return [
    { kind: 'heading', text: heading },
    { kind: 'table', rows },
    ...comparisons.filter(isTested).flatMap(comparisonBlocks),
    ...(reviewer ? reviewerBlocks(reviewer) : []),
  ];
}

function reviewerBlocks(byArm: Readonly<Record<string, Scores>>): Block[] {
  const rows = Object.entries(SCORES).map(([score, title]) => [
    title,
    ...Object.values(byArm).map((scores) => describeCount({ ...scores[score as keyof Scores], errors: 0, waiting: 0 })),
  ]);
  return [
    { kind: 'heading', text: 'The reviewer' },
    { kind: 'table', rows: [['Score (95% interval)', ...Object.keys(byArm)], ...rows] },
  ];
}

function comparisonBlocks(comparison: Comparison): Block[] {
  const { arm, graders, ratios } = comparison;
  const items = [
    ...bounded(
      graders.map(
        ({ task, grader, other, after }) =>
          `${task}: "${grader}" failed ${other.failed} of ${other.graded} in "${arm}", and ${after.failed} of ${after.graded} in "${AFTER}".`,
      ),
    ),
    ...(graders.length === 0 ? ['No grader made a difference.'] : []),
    ...(ratios.length > 0 ? [`A trial took ${listed(ratios.map(describeRatio))}.`] : []),
  ];
  return [
    { kind: 'text', text: `"${AFTER}" against "${arm}" (${describeTest(comparison)}):` },
    { kind: 'list', items },
  ];
}

function describeRatio({ of, other, after, ratio }: Ratio): string {
  const amount = (value: number) => value.toLocaleString('en', { maximumSignificantDigits: 3 });
  const [name, unit] = of === 'seconds' ? ['time', ' s'] : [of, ''];
  return `${ratio.toFixed(2)}× the ${name} (${amount(after)}${unit} against ${amount(other)}${unit})`;
}

function listUnder(heading: string, items: readonly string[]): Block[] {
  return items.length === 0
    ? []
    : [
        { kind: 'heading', text: heading },
        { kind: 'list', items },
      ];
}

function bounded(items: readonly string[]): string[] {
  const more = items.length - MOST_LISTED;
  return [...items.slice(0, MOST_LISTED), ...(more > 0 ? [`${more} more are in the JSON.`] : [])];
}
