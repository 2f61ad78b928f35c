import { figuresSchema } from '../flows/experiment/result';
import { loopOf } from '../flows/runs/loop-of';
import type { Run } from '../flows/runs/run';

const MOST_POINTS = 100;

export interface Curve {
  readonly name: string;
  readonly at: string;
  readonly metric: string;
  readonly direction: 'minimize' | 'maximize';
  readonly baseline: number;
  readonly best: number;
  /** Round 0 is the baseline. `value` is null where the round's change was not measured. */
  readonly points: readonly { round: number; value: number | null; best: number; kept: boolean }[];
}

/** The latest first. */
export function curvesOf(run: Run): Curve[] {
  return run.visits.toReversed().flatMap((visit) => {
    const [loop, figures] = [loopOf(run, visit), figuresSchema.safeParse(visit.data).data];
    if (loop?.kind !== 'experiment' || !figures || visit.rounds.length === 0) return [];
    const [{ name, direction }, { baseline, best }] = [loop.metric, figures];
    const tried = visit.rounds.flatMap(({ number, metric }) =>
      metric ? { round: number, value: metric.value, best: metric.best, kept: metric.kept } : [],
    );
    const points = [{ round: 0, value: baseline, best: baseline, kept: true }, ...tried.slice(-MOST_POINTS)];
    return { name: run.flow.name, at: visit.startedAt, metric: name, direction, baseline, best, points };
  });
}
