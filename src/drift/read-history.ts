import path from 'node:path';
import { messageOf } from '../project/errors';
import { groupBy } from '../project/group-by';
import type { Problem } from '../project/problem';
import type { Project } from '../project/project';
import { readText } from '../project/text-file';
import { type Better, HISTORY_PATH, parseHistory, type Reading } from './history-file';
import { titleOf } from './titles';

export interface DriftPoint {
  /** An ISO time in UTC. */
  readonly at: string;
  /** Null where it was not measured, which is never the same as 0. */
  readonly value: number | null;
  readonly reason?: string;
  readonly commit: string | null;
  /** In the history file. */
  readonly line: number;
}

export interface DriftSeries {
  readonly id: string;
  readonly title: string;
  readonly better: Better;
  /** Oldest first. A run that did not know of the measure has no point. */
  readonly points: readonly DriftPoint[];
}

export interface Worsening {
  readonly id: string;
  readonly title: string;
  readonly from: number;
  readonly to: number;
  /** When `from` was measured. */
  readonly since: string;
}

export interface DriftHistory {
  readonly runs: number;
  /** When the latest run was. */
  readonly latest: string | null;
  readonly series: readonly DriftSeries[];
  /** In the latest run, against the last time that each measure had a value. */
  readonly worse: readonly Worsening[];
  readonly problems: readonly Problem[];
}

/** Plain data. It starts no process, so it also serves an untrusted folder. */
export function readDriftHistory(project: Project): DriftHistory {
  try {
    return driftHistoryOf(readText(path.join(project.root, HISTORY_PATH)) ?? '');
  } catch (error) {
    const problem = { path: HISTORY_PATH, line: 1, severity: 'error', message: messageOf(error) } as const;
    return { ...driftHistoryOf(''), problems: [problem] };
  }
}

export function driftHistoryOf(text: string): DriftHistory {
  const { runs, problems } = parseHistory(text);
  const readings = runs.flatMap(({ readings, ...run }) => readings.map((reading) => ({ ...run, ...reading })));
  const series = [...groupBy(readings, ({ id }) => id)].map(([id, own]) => ({
    id,
    title: titleOf(id),
    better: own.findLast(({ value }) => value !== null)?.better ?? 'lower',
    points: own.map(({ at, value, reason, commit, line }) => ({ at, value, commit, line, ...(reason && { reason }) })),
  }));
  const latest = runs.at(-1);
  const worse = series.flatMap(({ id, points }) => {
    const reading = latest?.readings.findLast((each) => each.id === id);
    return (reading && worsening(reading, points.slice(0, -1))) ?? [];
  });
  return { runs: runs.length, latest: latest?.at ?? null, series, worse, problems };
}

export function worsening({ id, value, better }: Reading, earlier: readonly DriftPoint[]): Worsening | undefined {
  const before = earlier.findLast((point) => point.value !== null);
  if (value === null || typeof before?.value !== 'number') return undefined;
  const isWorse = better === 'lower' ? value > before.value : value < before.value;
  return isWorse ? { id, title: titleOf(id), from: before.value, to: value, since: before.at } : undefined;
}
