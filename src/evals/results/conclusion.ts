import { counted, listed } from '../../project/wording';
import { AFTER, type Run } from '../runs/run';
import { type Comparison, isTested } from './comparisons';
import { ofTrials, pValue } from './figures';
import { standInOf } from './stand-in';
import type { Figures, TaskSet } from './summary';

export interface Conclusion {
  readonly headline: string;
  /** The figures that it rests on. */
  readonly detail: string;
  readonly tone: 'good' | 'bad' | 'neutral' | 'unknown';
}

export function conclusionOf(run: Run, figures: Figures): Conclusion {
  const { heldOut, comparisons } = figures;
  const main = comparisons.length > 0 || !heldOut ? figures : heldOut;
  const [tone, headline] = headlineOf(run, figures, main.comparisons);
  const detail = [
    ...(main === figures ? [`Passed: ${passesOf(figures)}.`] : []),
    ...(heldOut ? [`Held out: ${passesOf(heldOut)}.`] : []),
  ];
  return { headline, detail: detail.join(' '), tone };
}

/** A p-value is often quoted alone, so one that is no evidence says so itself. */
export function describeTest({ p, verdict }: Comparison): string {
  return `${pValue(p)}${verdict === 'no-evidence' ? ', but no evidence about the harness' : ''}`;
}

/** The arms that are compared with `after`, and have the very same files. */
export function twinsOf({ arms }: Run): string[] {
  const { digest } = arms.find(({ name }) => name === AFTER) ?? {};
  return arms.filter((arm) => arm.name !== AFTER && arm.digest === digest).map(({ name }) => name);
}

function headlineOf(run: Run, figures: Figures, comparisons: readonly Comparison[]): [Conclusion['tone'], string] {
  const { state, progress, regressions, flags, models } = figures;
  const trials = `${progress.done} of ${counted(progress.total, 'trial')}`;
  const counts = [figures, figures.heldOut].flatMap((set) => Object.values(set?.arms ?? {}));
  const [isReal, twins] = [!standInOf(run), twinsOf(run)];
  if (state === 'live') return ['unknown', `Running: ${trials} done`];
  if (run.tasks.length === 0) return ['unknown', 'This shard has no task'];
  if (regressions.length > 0) return ['bad', isReal ? 'A regression' : 'A regression, with a stand-in for a model'];
  if (state === 'interrupted') return ['unknown', `Stopped after ${trials}`];
  if (counts.some(({ waiting }) => waiting > 0)) return ['unknown', "Waiting for a person's answers"];
  if (twins.length === comparisons.length) return ['unknown', 'Not evidence: the arms have the same harness'];
  if (!isReal) return ['unknown', 'Not evidence: a stand-in for a model did the work'];
  const better = comparisons.filter(({ verdict }) => verdict === 'better');
  if (better.length === 0)
    return comparisons.every(({ verdict }) => verdict === 'too-few' || verdict === 'no-evidence')
      ? ['unknown', 'Too few trials to tell']
      : ['neutral', 'No difference was shown'];
  const items = run.arms.flatMap(({ name, without }) =>
    better.some(({ arm }) => arm === name) ? (without ?? []) : [],
  );
  const gain = `${items.length > 0 ? listed(items) : 'The change'} helped on these tasks`;
  const isDoubtful = flags.length > 0 || figures.silentArms.length > 0 || models.length > 1;
  return isDoubtful ? ['unknown', 'More trials passed, but the comparison is in doubt'] : ['good', gain];
}

function passesOf({ arms, comparisons }: TaskSet): string {
  const [after, [only, ...more]] = [arms[AFTER], comparisons];
  const other = only && arms[only.arm];
  if (!after || Object.values(arms).every(({ trials }) => trials === 0)) return 'no result yet';
  if (!other || more.length > 0)
    return `${ofTrials(after)} with the whole harness, beside ${counted(comparisons.length, 'other arm')}`;
  return `${ofTrials(other)} in "${other.name}" and ${ofTrials(after)} in "${AFTER}"${isTested(only) ? ` (${describeTest(only)})` : ''}`;
}
