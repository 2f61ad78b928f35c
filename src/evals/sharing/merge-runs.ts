import { MisslogError } from '../../project/errors';
import { groupBy } from '../../project/group-by';
import { type Project, requireTrust } from '../../project/project';
import { listed } from '../../project/wording';
import { newRunId } from '../../project/run-id';
import { totalUsage } from '../../sessions/digest';
import { sumOf } from '../../statistics/rates';
import type { Run, RunRecord } from '../runs/run';
import { readRun, writeRun, writeTrial } from '../runs/store';
import { checkShards, shardOf } from './check-shards';
import { readShards, type Shard } from './read-shards';

/** Stores the shards as one new run. Nothing is written unless all of them are sound. */
export async function mergeRuns(project: Project, given: readonly string[]): Promise<Run> {
  requireTrust(project);
  const shards = (await readShards(project, given)).sort((a, b) => shardOf(a.record).index - shardOf(b.record).index);
  const [first] = shards;
  if (!first) throw new MisslogError('There is no shard to merge.');
  checkShards(first, shards);
  const record = mergedRecord(first.record, shards);
  const id = newRunId(record.startedAt);
  // The record comes last, so a merge that is killed leaves no run.
  for (const { trial, ...texts } of shards.flatMap(({ trials }) => trials)) await writeTrial(project, id, trial, texts);
  await writeRun(project, id, record);
  return readRun(project, id);
}

function mergedRecord(first: RunRecord, shards: readonly Shard[]): RunRecord {
  const records = shards.map(({ record }) => record);
  const tasks = groupBy(
    records.flatMap((each) => each.tasks),
    ({ name }) => name,
  );
  const busy = records.filter((each) => each.tasks.length > 0);
  const sandboxes = [...new Set(busy.map(({ sandbox }) => sandbox))];
  const mixed = sandboxes.length > 1 ? [`The shards ran in different sandboxes: ${listed(sandboxes)}.`] : [];
  return {
    ...first,
    startedAt: new Date().toISOString(),
    sandbox: sandboxes.includes('none') ? 'none' : (sandboxes[0] ?? first.sandbox),
    shard: undefined,
    stopped: undefined,
    mergedFrom: shards.flatMap(({ id, record }) => record.mergedFrom ?? id),
    tasks: shardOf(first).allTasks.flatMap((name) => tasks.get(name) ?? []),
    spent: totalUsage(records.map(({ spent }) => spent)),
    loopback: records.some(({ loopback }) => loopback) || undefined,
    unreported: sumOf(records, ({ unreported = 0 }) => unreported) || undefined,
    notes: [...new Set(busy.flatMap(({ notes }) => notes)), ...mixed],
  };
}
