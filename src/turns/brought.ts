// What a pull, merge, rebase or checkout brought during a turn is nobody's work in it. The baseline moves along.
import path from 'node:path';
import { applyPatch, structuredPatch } from 'diff';
import { loadTexts, type Version, versionsAt } from '../effects/versions';
import { askGit } from '../project/git';
import { ownGitDir, type Project } from '../project/project';
import { readText } from '../project/text-file';
import { committedFiles } from '../project/tree';
import { mergeHead, readReflog } from './baseline';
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
  let [at, isOpen, isRebasing] = [start, false, false];
  for (const { to, why } of moves.reverse()) {
    const step = /^(?:rebase|pull)\b[^:]*\((\w+)\):/.exec(why)?.[1];
    const isHandMerged = why.startsWith('commit (merge)');
    // A rebase brings what its new base has. The commits that it replays, and their conflicts, stay whose they were.
    if (step === 'start') spans.push(await mergedIn(project, at ?? to, to));
    if (step === 'abort' && isRebasing) spans.pop();
    const isReplay = step !== undefined && (isRebasing || step === 'start' || step === 'continue');
    const isBrought = !isHandMerged && !isReplay && !OWN_MOVE.test(why);
    // Moves in a row count as one, so that leaving a branch and merging it brings nothing.
    if (isBrought) spans.push({ from: isOpen ? spans.pop()?.from : at, to });
    if (isHandMerged) spans.push(await mergedIn(project, `${to}^1`, `${to}^2`));
    isRebasing = step === 'start' || (isRebasing && step !== 'finish' && step !== 'abort');
    [at, isOpen] = [to, isBrought];
  }
  const merging = mergeHead(project);
  if (merging) spans.push(await mergedIn(project, 'HEAD', merging));
  return Promise.all(spans.map(async ({ from, to }) => ({ from, to, files: await committedFiles(project, from, to) })));
}

/** The files that git has taken back: those of a merge that was given up, and of commits that a rebase has yet to replay. */
export async function setAside(
  project: Project,
  { merging, baseline }: Turn,
  head: string | undefined,
): Promise<string[]> {
  const rebased = ['rebase-merge', 'rebase-apply'].map((folder) =>
    readText(path.join(ownGitDir(project), folder, 'orig-head'))?.trim(),
  );
  const abandoned = mergeHead(project) === undefined && head === baseline.head ? merging : undefined;
  const tips = [...rebased, abandoned].filter((tip) => tip !== undefined);
  const files = tips.map(async (tip) => committedFiles(project, (await mergedIn(project, 'HEAD', tip)).from, tip));
  return (await Promise.all(files)).flat();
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
