import type { Run } from '../flows/runs/run';
import { listRuns } from '../flows/runs/store';
import type { Overview } from '../overview/overview';
import { groupBy } from '../project/group-by';
import { counted, listed } from '../project/wording';
import { sumOf } from '../statistics/rates';
import type { Answer } from './answer';
import { type Corrections, correctionsByFlow, describeCorrections } from './corrections';
import { type Curve, curvesOf } from './experiment-curves';
import { describeGreens, type LoopRecord, loopRecords } from './rounds-to-green';

/** Of each kind. */
const MOST_CHARTS = 9;

/** It holds no task, finding or command: those are the person's words and the tools' output. */
export interface LoopsSection {
  readonly answer: Answer;
  /** Whatever ran last comes first, in each. */
  readonly loops: readonly LoopRecord[];
  readonly experiments: readonly Curve[];
  readonly corrections: readonly Corrections[];
  readonly leftOut: number;
}

/** Undefined where nothing was run. */
export function loopsSection({ project }: Overview): LoopsSection | undefined {
  const runs = listRuns(project).filter(({ settings }) => !settings.checkOnly);
  if (runs.length === 0) return undefined;
  const [records, curves, flows] = [loopRecords(runs), runs.flatMap(curvesOf), correctionsByFlow(project)];
  const sentences = [
    describeEndings(runs),
    describeGreens(records),
    describeCurve(curves[0]),
    flows[0] && describeCorrections(flows[0]),
  ];
  return {
    answer: { ...headlineOf(runs), detail: sentences.filter(Boolean).join(' ') },
    loops: records.slice(0, MOST_CHARTS),
    experiments: curves.slice(0, MOST_CHARTS),
    corrections: flows.slice(0, MOST_CHARTS),
    leftOut: sumOf([records, curves, flows], ({ length }) => Math.max(length - MOST_CHARTS, 0)),
  };
}

function headlineOf(runs: readonly Run[]): Omit<Answer, 'detail'> {
  const ended = runs.filter(({ finishedAt }) => finishedAt).length;
  const converged = runs.filter(({ state }) => state === 'converged').length;
  if (ended === 0) return { headline: 'No run has ended yet', tone: 'unknown' };
  const tone = converged === ended ? 'good' : 2 * converged < ended ? 'bad' : 'neutral';
  return { headline: `${converged} of ${counted(ended, 'run')} converged`, tone };
}

function describeEndings(runs: readonly Run[]): string | undefined {
  const others = groupBy(runs, ({ state }) => (state === 'converged' ? [] : [state]));
  const parts = [...others].map(([state, { length }]) => `${counted(length, 'run is', 'runs are')} ${state}`);
  return parts.length > 0 ? `${listed(parts)}.` : undefined;
}

function describeCurve(curve: Curve | undefined): string | undefined {
  if (!curve) return undefined;
  const { metric, baseline, best } = curve;
  return best === baseline
    ? `The latest experiment did not improve ${metric} from ${baseline}.`
    : `The latest experiment took ${metric} from ${baseline} to ${best}.`;
}
