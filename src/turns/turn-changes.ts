import path from 'node:path';
import type { FileChange } from '../effects/effects';
import { changesFrom } from '../effects/versions';
import { entryAt } from '../project/file-kind';
import { git, splitNames } from '../project/git';
import type { Project } from '../project/project';
import { changedFiles, committedFiles, readTree } from '../project/tree';
import type { Tree } from '../project/tree-schema';
import { Activity, type Author } from './activity';
import { indexStamp, versionsAtBaseline } from './baseline';
import { absorb, arrivalsBetween } from './brought';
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
  const files = [...new Set([...changed, ...hidden])];
  const brought = new Set(arrivals?.flatMap((arrival) => arrival.files));
  const doubtful = new Set(!arrivals && tree.head ? await committedFiles(project, baseline.head, tree.head) : []);

  const earlier = await versionsAtBaseline(project, baseline, [...new Set([...files, ...brought])]);
  for (const arrival of arrivals ?? []) for (const file of await absorb(project, earlier, arrival)) doubtful.add(file);
  const dirty = { ...tree.dirty, ...Object.fromEntries(hidden.map((file) => [file, ''])) };
  return {
    tree,
    changes: await changesFrom(project, { ...tree, dirty }, files, earlier),
    brought,
    activity,
    authorOf: (file) => (doubtful.has(file) ? 'doubt' : activity.authorOf(file)),
    isIgnored: (file) =>
      [baseline, tree].some(({ ignored }) => Object.hasOwn(ignored, file)) && !Object.hasOwn(baseline.dirty, file),
  };
}

/** `git update-index --assume-unchanged` takes a file out of `git status`. It has to write the index to do so. */
async function hiddenFromStatus(project: Project, { index, startedAt }: Turn): Promise<string[]> {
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
