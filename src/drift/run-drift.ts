import path from 'node:path';
import * as z from 'zod/mini';
import { changeFiles } from '../project/apply-plan';
import { MisslogError } from '../project/errors';
import { findingsBeyond } from '../project/finding';
import { askGit } from '../project/git';
import { withLock } from '../project/lock';
import { orNothing } from '../project/or-nothing';
import { planFile } from '../project/plan';
import type { Problem } from '../project/problem';
import { type Project, requireTrust } from '../project/project';
import { StoredFormat } from '../project/stored';
import { listed } from '../project/wording';
import { noteSaves } from '../turns/saves';
import { HISTORY_PATH, withRun } from './history-file';
import type { DriftFinding, Measure } from './measure';
import { readDriftHistory, type Worsening, worsening } from './read-history';
import { keyOf, type Taken, takeMeasure } from './take-measure';

/** The history holds only numbers. This tells which findings are new, for as long as it matches the history. */
const seen = new StoredFormat(
  1,
  z.object({ measures: z.array(z.object({ id: z.string(), at: z.string(), keys: z.array(z.string()) })) }),
);

export interface DriftRun {
  readonly at: string;
  readonly measures: readonly (Taken & { readonly previous: number | null })[];
  /** `findings` are the new ones where `isOnlyNew`, and otherwise all. */
  readonly worse: readonly (Worsening & { readonly findings: readonly DriftFinding[]; readonly isOnlyNew: boolean })[];
  readonly problems: readonly Problem[];
}

export interface RunOptions {
  readonly signal: AbortSignal;
  readonly onProgress?: (done: number, total: number, id: string) => void;
  readonly now?: () => Date;
}

/** No names stand for all. A guard or check is also known by its own id. */
export function measuresNamed(measures: readonly Measure[], names: readonly string[]): readonly Measure[] {
  const isCalled = ({ id }: Measure, name: string) => [name, `guard/${name}`, `check/${name}`].includes(id);
  const unknown = names.find((name) => !measures.some((measure) => isCalled(measure, name)));
  if (unknown !== undefined)
    throw new MisslogError(
      `There is no measure called "${unknown}". There are ${listed(measures.map(({ id }) => id))}.`,
    );
  return measures.filter((measure) => names.length === 0 || names.some((name) => isCalled(measure, name)));
}

export async function takeMeasures(
  project: Project,
  measures: readonly Measure[],
  { signal, onProgress }: RunOptions,
): Promise<Taken[]> {
  const taken: Taken[] = [];
  // One after another: the tools may share a build folder, and each uses every core.
  for (const measure of measures) {
    onProgress?.(taken.length, measures.length, measure.id);
    taken.push(await takeMeasure(project, measure, signal));
  }
  return taken;
}

/** Measures, and adds one line to the history. A cancelled run adds none. */
export async function runDrift(project: Project, measures: readonly Measure[], options: RunOptions): Promise<DriftRun> {
  requireTrust(project);
  const obstacle = readDriftHistory(project).problems.find(({ severity }) => severity === 'error');
  if (obstacle) throw new MisslogError(`${HISTORY_PATH}: ${obstacle.message}`);
  const commit = (await askGit(project, ['rev-parse', '--short', 'HEAD']))?.trim() ?? null;
  const taken = await withLock(project, 'drift', () => takeMeasures(project, measures, options), options.signal);

  return changeFiles(project, async (apply) => {
    const at = (options.now?.() ?? new Date()).toISOString().replace(/\.\d+Z$/, '.000Z');
    const { series, problems } = readDriftHistory(project);
    const pointsOf = (id: string) => series.find((each) => each.id === id)?.points ?? [];
    const file = path.join(project.worktreeState, 'drift-findings.json');
    const known = new Map(orNothing(() => seen.read(file))?.measures.map((each) => [each.id, each]));
    const worse = taken.flatMap((reading) => {
      const [change, before] = [worsening(reading, pointsOf(reading.id)), known.get(reading.id)];
      if (!change) return [];
      const wasClean = change.from === 0 && reading.better === 'lower';
      const keys = wasClean ? [] : before?.at === change.since ? before.keys : undefined;
      return {
        ...change,
        findings: findingsBeyond(keys ?? [], reading.findings, keyOf),
        isOnlyNew: keys !== undefined,
      };
    });

    const edits = planFile(project, HISTORY_PATH, (text) => withRun(text, { at, commit, readings: taken }));
    await apply({ title: 'Record drift', edits });
    // So that an agent at work in the same folder is not held to account for the line.
    await noteSaves(project, [HISTORY_PATH]);
    for (const { id, value, findings } of taken)
      if (value !== null) known.set(id, { id, at, keys: findings.map(keyOf) });
    // The line is in the history by now, and without this file the next run only lists more.
    await seen.write(file, { measures: [...known.values()] }).catch(() => undefined);
    const previous = (id: string) => pointsOf(id).findLast(({ value }) => value !== null)?.value ?? null;
    return { at, measures: taken.map((each) => ({ ...each, previous: previous(each.id) })), worse, problems };
  });
}
