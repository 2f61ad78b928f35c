import { MisslogError } from '../../project/errors';
import { groupBy } from '../../project/group-by';
import { counted, listed, oneLine } from '../../project/wording';
import { AFTER, type RunRecord } from '../runs/run';
import { slotKey } from '../runs/slots';
import type { Shard } from './read-shards';

const MOST_NAMED = 10;

/** What all shards of one eval share, each in words that a message can show. */
const SHARED: Record<string, (record: RunRecord) => string> = {
  'the number of shards': (record) => String(shardOf(record).count),
  'their tasks': (record) => listed(shardOf(record).allTasks) || 'none',
  'their arms': ({ arms }) => listed(arms.map(({ name }) => name)),
  "their arms' harness files": ({ arms }) => listed(arms.map(({ name, digest }) => `${name} ${digest.slice(0, 10)}`)),
  'the agent': ({ agent, agentCommand }) => agentCommand ?? agent,
  'the model': ({ model }) => model ?? 'none pinned',
  'the number of trials': ({ trialsEach }) => String(trialsEach),
  'the text of their tasks, or the code that those start from': ({ shard }) => shard?.digest?.slice(0, 10) ?? 'unknown',
};

/** A run that was not split is the only shard of one. */
export function shardOf({ shard, tasks }: RunRecord): NonNullable<RunRecord['shard']> {
  return shard ?? { index: 1, count: 1, allTasks: tasks.map(({ name }) => name) };
}

/** Throws unless the shards are all those of one eval, each once, and each finished. */
export function checkShards(first: Shard, shards: readonly Shard[]): void {
  for (const shard of shards) checkAlone(shard);
  for (const [what, describe] of Object.entries(SHARED)) {
    const other = shards.find(({ record }) => describe(record) !== describe(first.record));
    const shown = ({ from, record }: Shard) => `${from} has ${oneLine(describe(record), 200)}`;
    if (other)
      throw new MisslogError(
        `These are shards of different evals. They differ in ${what}: ${shown(first)}, and ${shown(other)}.`,
      );
  }
  const { count, allTasks } = shardOf(first.record);
  const byIndex = groupBy(shards, ({ record }) => String(shardOf(record).index));
  for (const [index, same] of byIndex) {
    if (same.length > 1)
      throw new MisslogError(`Shard ${index} of ${count} is given twice: ${listed(same.map(({ from }) => from))}.`);
  }
  const lacking = count - shards.length;
  if (lacking > 0) {
    const indexes = Array.from({ length: Math.min(count, shards.length + MOST_NAMED) }, (_, index) =>
      String(index + 1),
    );
    const named = indexes.filter((index) => !byIndex.has(index));
    const all = listed([...named, ...(lacking > named.length ? ['more'] : [])]);
    throw new MisslogError(
      lacking === 1 ? `Shard ${all} of ${count} is missing.` : `Shards ${all} of ${count} are missing.`,
    );
  }
  const held = shards.flatMap(({ record }) => record.tasks.map(({ name }) => name));
  if (JSON.stringify(held.toSorted()) !== JSON.stringify(allTasks.toSorted()))
    throw new MisslogError('The shards are damaged: together they do not hold each task once.');
}

function checkAlone({ from, record, trials }: Shard): void {
  const { index, count } = shardOf(record);
  const namesOf = (all: readonly { name: string }[]) => new Set(all.map(({ name }) => name));
  const [tasks, arms] = [namesOf(record.tasks), namesOf(record.arms)];
  const leading = [...tasks].find((name) => /^[/\\]|(?:^|[/\\])\.\.(?:[/\\]|$)/.test(name));
  if (leading !== undefined)
    throw new MisslogError(
      `${from} names the task "${oneLine(leading, 80)}", which leads outside the folder of tasks.`,
    );
  const isSound =
    index <= count &&
    arms.has(AFTER) &&
    arms.size === record.arms.length &&
    new Set(trials.map(({ trial }) => slotKey(trial))).size === trials.length &&
    trials.every(({ trial }) => tasks.has(trial.task) && arms.has(trial.arm) && trial.number <= record.trialsEach);
  if (!isSound) throw new MisslogError(`${from} is damaged: its trials do not fit its tasks and arms.`);
  const left =
    tasks.size * arms.size * record.trialsEach - trials.filter(({ trial }) => trial.ending !== 'error').length;
  const cause = record.stopped ?? trials.find(({ trial }) => trial.ending === 'error')?.trial.error;
  if (left > 0)
    throw new MisslogError(
      `Shard ${index} of ${count} (${from}) is unfinished, with ${counted(left, 'trial')} left${cause ? ` (${oneLine(cause, 200)})` : ''}. Resume it where it ran.`,
    );
}
