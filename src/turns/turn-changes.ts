import path from 'node:path';
import type { FileChange } from '../effects/effects';
import { changesFrom } from '../effects/versions';
import { entryAt } from '../project/file-kind';
import { git, splitNames } from '../project/git';
import type { Project } from '../project/project';
import { changedFiles, committedFiles, readTree, stampOf } from '../project/tree';
import type { Tree } from '../project/tree-schema';
import { Activity, type Author } from './activity';
import { indexStamp, versionsAtBaseline } from './baseline';
import { absorb, arrivalsBetween, setAside } from './brought';
import type { Session } from './session-files';
import type { Turn } from './turn';

export interface TurnChanges {
  readonly tree: Tree;
  /** Everyone's, since a guard may be satisfied by what the person wrote. */
  readonly changes: readonly FileChange[];
  /** The files that a pull, merge, rebase or checkout changed. */
  readonly brought: ReadonlySet<string>;
  readonly activity: Activity;
  readonly authorOf: (file: string) => Author;
  readonly isIgnored: (file: string) => boolean;
}

/** What really changed since the person's prompt, and who changed it. */
export async function readTurnChanges(project: Project, by: Session, turn: Turn): Promise<TurnChanges> {
  const { baseline } = turn;
  const [tree, activity, hidden] = await Promise.all([
    readTree(project),
    Activity.since(project, by, turn),
    hiddenFromStatus(project, turn),
  ]);
  const [changed, arrivals] = await Promise.all([
    changedFiles(project, baseline, tree),
    arrivalsBetween(project, turn, tree.head),
  ]);
  const brought = new Set(arrivals?.flatMap((arrival) => arrival.files));
  const aside = new Set(await setAside(project, turn, tree.head));
  const isIgnored = (file: string) =>
    [baseline, tree].some(({ ignored }) => Object.hasOwn(ignored, file)) && !Object.hasOwn(baseline.dirty, file);
  const hasNewIgnores = changed.some((file) => path.basename(file) === '.gitignore');
  const files = [...new Set([...changed, ...hidden])].filter((file) => {
    if (turn.byChecks?.[file] === stampOf(project, file)) return false;
    // Builds make and remove ignored folders. One that the turn itself had ignored may hide something.
    if (file.endsWith('/')) return hasNewIgnores && !Object.hasOwn(baseline.ignored, file) && file in tree.ignored;
    const entry = entryAt(path.join(project.root, file));
    const isOnlyUnignored =
      hasNewIgnores && entry && entry.ctimeMs < turn.startedAt && !Object.hasOwn(baseline.dirty, file);
    // A submodule's own files are not updated by the merge that moves it.
    return !isOnlyUnignored && !(entry?.isDirectory() && brought.has(file));
  });
  const doubtful = new Set(!arrivals && tree.head ? await committedFiles(project, baseline.head, tree.head) : []);

  const earlier = await versionsAtBaseline(project, baseline, [...new Set([...files, ...brought])]);
  for (const arrival of arrivals ?? []) for (const file of await absorb(project, earlier, arrival)) doubtful.add(file);
  const dirty = { ...tree.dirty, ...Object.fromEntries(hidden.map((file) => [file, ''])) };
  return {
    tree,
    changes: await changesFrom(project, { ...tree, dirty }, files, earlier),
    brought,
    activity,
    authorOf(file) {
      if (aside.has(file)) return activity.wasWrittenByAgent(file) ? 'doubt' : 'other';
      return doubtful.has(file) ? 'doubt' : activity.authorOf(file);
    },
    isIgnored,
  };
}

/** `git update-index --assume-unchanged` takes a file out of `git status`. It has to write the index to do so. */
export async function hiddenFromStatus(
  project: Project,
  { index, startedAt }: Pick<Turn, 'index' | 'startedAt'>,
): Promise<string[]> {
  if (indexStamp(project) === index) return [];
  return splitNames(await git(project, ['ls-files', '-vz']))
    .filter((line) => /^[hsS] /.test(line))
    .filter(
      (line) =>
        (entryAt(path.join(project.root, line.slice(2)))?.ctimeMs ?? (line.startsWith('h') ? Infinity : 0)) >=
        startedAt,
    )
    .map((line) => line.slice(2));
}
