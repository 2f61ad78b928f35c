// What a pull, merge, rebase or checkout brought during a turn is nobody's work in it. The baseline moves along.
import path from 'node:path';
import { applyPatch, structuredPatch } from 'diff';
import { loadTexts, type Version, versionsAt } from '../effects/versions';
import { askGit } from '../project/git';
import { ownGitDir, type Project } from '../project/project';
import { readText } from '../project/text-file';
import { committedFiles } from '../project/tree';
import { readReflog } from './baseline';
import type { Turn } from './turn';

/** Stepping back over commits undoes someone's work, and is as much the agent's doing as a commit is. */
const OWN_MOVE = /^(?:commit(?: \((?:amend|initial)\))?:|revert:|am:|reset: moving to (?:HEAD|@)[~^])/;
const MAX_MOVES = 2000;

export interface Arrival {
  readonly from: string | undefined;
  readonly to: string;
  readonly files: readonly string[];
}

/** In order. Undefined where the reflog does not say how HEAD got from the baseline's commit to this one. */
export async function arrivalsBetween(
  project: Project,
  { baseline: { head: start }, reflog: mark }: Turn,
  head: string | undefined,
): Promise<Arrival[] | undefined> {
  const reflog = start === head ? mark : await readReflog(project, MAX_MOVES);
  const end = mark === '' ? reflog.length : reflog.indexOf(mark);
  const moves = [...reflog.slice(0, end).matchAll(/^(\S+) \S+ (.*)/gm)].map(([, to = '', why = '']) => ({ to, why }));
  if (end < 0 || (moves[0]?.to ?? start) !== head) return undefined;

  const spans: { from: string | undefined; to: string }[] = [];
  let [at, isOpen] = [start, false];
  for (const { to, why } of moves.reverse()) {
    const isHandMerged = why.startsWith('commit (merge)');
    const isBrought = !isHandMerged && !OWN_MOVE.test(why);
    // A rebase leaves the branch and comes back, so moves in a row count as one.
    if (isBrought) spans.push({ from: isOpen ? spans.pop()?.from : at, to });
    if (isHandMerged) spans.push(await mergedIn(project, `${to}^1`, `${to}^2`));
    [at, isOpen] = [to, isBrought];
  }
  const [merging] = readText(path.join(ownGitDir(project), 'MERGE_HEAD'))?.split(/\s/) ?? [];
  if (merging) spans.push(await mergedIn(project, 'HEAD', merging));
  return Promise.all(spans.map(async ({ from, to }) => ({ from, to, files: await committedFiles(project, from, to) })));
}

/** Applies an arrival to the earlier versions, and gives the files in which it cannot be told from other changes. */
export async function absorb(
  project: Project,
  earlier: Map<string, Version>,
  { from, to, files }: Arrival,
): Promise<string[]> {
  const [old, fresh] = await Promise.all([versionsAt(project, from, files), versionsAt(project, to, files)]);
  const isAt = (file: string, versions: Map<string, Version>) =>
    earlier.has(file) === versions.has(file) && earlier.get(file)?.id === versions.get(file)?.id;
  const overlapping = files.filter((file) => !isAt(file, old) && !isAt(file, fresh));
  const textOf = await loadTexts(
    project,
    overlapping.flatMap((file) => [earlier, old, fresh].map((each) => each.get(file))),
  );

  for (const file of files.filter((each) => isAt(each, old))) {
    const version = fresh.get(file);
    if (version) earlier.set(file, version);
    else earlier.delete(file);
  }
  return overlapping.filter((file) => {
    const [ours, base, theirs] = [earlier, old, fresh].map((each) => textOf(each.get(file))());
    if (ours === undefined || base === undefined || theirs === undefined) return true;
    const patch = structuredPatch('', '', base, theirs, '', '', { context: 1, maxEditLength: 2000 });
    const merged = ours === theirs ? ours : patch && applyPatch(ours, patch);
    if (typeof merged === 'string') earlier.set(file, { text: () => merged });
    return typeof merged !== 'string';
  });
}

async function mergedIn(project: Project, ours: string, theirs: string) {
  return { from: (await askGit(project, ['merge-base', ours, theirs]))?.trim(), to: theirs };
}
