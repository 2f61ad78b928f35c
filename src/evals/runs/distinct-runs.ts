import type { Run } from './run';

/** Leaves out each run whose trials an earlier one of the list holds too, as a merged run does those of its shards. */
export function distinctRuns(runs: readonly Run[]): Run[] {
  const seen = new Set<string>();
  return runs.filter(({ id, mergedFrom = [id] }) => {
    if (mergedFrom.some((each) => seen.has(each))) return false;
    for (const each of mergedFrom) seen.add(each);
    return true;
  });
}
