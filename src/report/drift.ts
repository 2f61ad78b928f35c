import { type DriftSeries, readDriftHistory } from '../drift/read-history';
import type { Overview } from '../overview/overview';
import { counted, listed } from '../project/wording';
import type { Answer } from './answer';
import { longDay } from './figures';

const [MOST_MEASURES, MOST_POINTS, MOST_NAMED] = [24, 60, 3];

export interface DriftSection {
  readonly answer: Answer;
  /** Those that got worse come first. */
  readonly measures: readonly DriftMeasure[];
  readonly leftOut: number;
}

export interface DriftMeasure extends Pick<DriftSeries, 'id' | 'title' | 'better'> {
  /** The value that it had before the latest run made it worse. */
  readonly worseFrom: number | null;
  /** The latest, oldest first. Null is "not measured". */
  readonly points: readonly { readonly at: string; readonly value: number | null }[];
}

export function driftSection({ project }: Overview): DriftSection {
  const { latest, runs, series, worse, problems } = readDriftHistory(project);
  const all = series
    .map(({ id, title, better, points }) => ({
      id,
      title,
      better,
      worseFrom: worse.find((each) => each.id === id)?.from ?? null,
      // Why a tool failed is its own output, which stays out of a page that gets shared.
      points: points.slice(-MOST_POINTS).map(({ at, value }) => ({ at, value })),
    }))
    .sort((a, b) => Number(b.worseFrom !== null) - Number(a.worseFrom !== null));
  const measures = all.slice(0, MOST_MEASURES);
  const section = (tone: Answer['tone'], headline: string, ...sentences: (string | false)[]) => {
    const unread = problems.slice(0, 1).map(({ path, line, message }) => `${path}, line ${line}: ${message}`);
    const detail = [...sentences, ...unread].filter(Boolean).join(' ');
    return { answer: { headline, detail, tone }, measures, leftOut: all.length - measures.length };
  };

  if (!latest)
    return section(
      'unknown',
      'Drift has not been measured',
      'Run "misslog drift" to measure dead code, duplicates, old dependencies and stale docs.',
    );
  const current = series.filter(({ points }) => points.at(-1)?.at === latest);
  const measured = current.filter(({ points }) => points.at(-1)?.value !== null);
  const unmeasured = current.length - measured.length;
  const notes = [
    `The ${runs === 1 ? 'only run' : `latest of ${counted(runs, 'run')}`} was on ${longDay(latest)}.`,
    unmeasured > 0 && `${counted(unmeasured, 'measure')} could not be taken.`,
  ];
  if (worse.length > 0) {
    const changes = worse.slice(0, MOST_NAMED).map(({ title, from, to }) => `${title} went from ${from} to ${to}`);
    return section('bad', `${counted(worse.length, 'measure')} got worse`, `${listed(changes)}.`, ...notes);
  }
  const canCompare = measured.some(({ points }) => points.filter(({ value }) => value !== null).length > 1);
  return canCompare
    ? section('good', 'Nothing that was measured got worse', ...notes)
    : section('unknown', 'Drift has nothing to compare yet', ...notes);
}
