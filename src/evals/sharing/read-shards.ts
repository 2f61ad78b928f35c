// What `eval merge` is given: files, folders of them, and runs of this clone.
import path from 'node:path';
import { MisslogError } from '../../project/errors';
import { entriesIn, entryAt, isFile, isFolder } from '../../project/file-kind';
import { parseJson } from '../../project/json';
import { isRecord } from '../../project/jsonc';
import { displayPath, isInside, realPath } from '../../project/paths';
import type { Project } from '../../project/project';
import { readText } from '../../project/text-file';
import type { Run } from '../runs/run';
import { listRuns } from '../runs/store';
import { type CarriedRun, carriedRuns, packRun, printedRun } from './carried-run';

export interface Shard extends CarriedRun {
  /** How messages name it. */
  readonly from: string;
}

/** Without any, the latest run of each shard, for the number of shards that was used last. */
export async function readShards(project: Project, given: readonly string[]): Promise<Shard[]> {
  const runs = listRuns(project);
  const ofClone = async (run: Run): Promise<Shard> => {
    if (run.state === 'live') throw new MisslogError(`The run ${run.id} is still going on.`);
    return { ...(await packRun(project, run)), from: run.id };
  };
  if (given.length === 0) return Promise.all(latestShards(runs).map(ofClone));

  const shards: Shard[] = [];
  for (const name of given) {
    const place = path.resolve(project.root, name);
    const own = runs.find(({ id }) => id === name);
    if (own) shards.push(await ofClone(own));
    else if (!entryAt(place)) throw new MisslogError(`"${name}" is neither a file, a folder nor a run of this clone.`);
    const files = own ? [] : isFolder(place) ? filesUnder(place, realPath(place)) : [place];
    if (!own && files.length === 0)
      throw new MisslogError(`${name} holds no run. Write one with "misslog eval run --out".`);
    for (const file of files) {
      const from = displayPath(project.root, file);
      const carried = isFile(file) ? carriedRuns.read(file) : undefined;
      // What `eval run --json` printed names a run, which this clone may have whole.
      const printed = carried || !isFile(file) ? undefined : parseJson(readText(file)?.trim() ?? '');
      const named = runs.find(({ id }) => isRecord(printed) && 'arms' in printed && printed.id === id);
      const shard = carried ?? (named ? await ofClone(named) : printedRun(printed));
      if (!shard) throw new MisslogError(`${from} is damaged, or was not written by "misslog eval run --out".`);
      shards.push({ from, ...shard });
    }
  }
  return shards;
}

function latestShards(runs: readonly Run[]): Run[] {
  const count = runs.find(({ shard }) => shard)?.shard?.count;
  if (count === undefined)
    throw new MisslogError('This clone has no shard. Name the files that "misslog eval run --out" wrote.');
  const ofThatCount = runs.filter(({ shard }) => shard?.count === count);
  return [...new Map(ofThatCount.toReversed().map((run) => [run.shard?.index, run])).values()];
}

/** A downloaded folder is not ours, so no link in it is followed out of it. */
function filesUnder(folder: string, top: string): string[] {
  return entriesIn(folder)
    .flatMap((entry) => {
      const file = path.join(folder, entry.name);
      if (entry.isSymbolicLink() && !isInside(top, realPath(file)))
        throw new MisslogError(`${file} is a link that leads outside ${top}.`);
      if (entry.name.startsWith('.')) return [];
      return entry.isDirectory() ? filesUnder(file, top) : entry.isFile() && file.endsWith('.json') ? [file] : [];
    })
    .sort();
}
