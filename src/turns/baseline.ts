// Git has the files that were clean at the prompt. The others are copied, since we never write to its store.
import { createHash } from 'node:crypto';
import { constants, copyFileSync, mkdirSync, utimesSync } from 'node:fs';
import path from 'node:path';
import { once } from '../effects/effects';
import { MAX_JUDGED_BYTES, textOnDisk } from '../effects/file-text';
import { type Version, versionsAt } from '../effects/versions';
import { historyFile } from '../history/history';
import { entryAt } from '../project/file-kind';
import { askGit } from '../project/git';
import { ownGitDir, type Project } from '../project/project';
import { readText } from '../project/text-file';
import { readTree, stampOf } from '../project/tree';
import { GONE, type Tree } from '../project/tree-schema';
import { filesInFolder, removeOlderThan } from './session-files';
import type { Turn } from './turn';

const MAX_COPIES = 2000;
const MAX_COPIED_BYTES = 256 * 2 ** 20;
const MARKING_MOVES = 5;
const KEPT_DAYS = 7;

export async function takeBaseline(
  project: Project,
): Promise<Pick<Turn, 'baseline' | 'index' | 'reflog' | 'merging' | 'startedAt' | 'historyOffset'>> {
  const [startedAt, historyOffset] = [Date.now(), entryAt(historyFile(project))?.size ?? 0];
  const index = indexStamp(project);
  const [baseline, reflog] = await Promise.all([readTree(project), readReflog(project, MARKING_MOVES)]);
  return { startedAt, historyOffset, index, baseline, reflog, merging: mergeHead(project) };
}

/** The latest moves of HEAD, newest first. Taken at the prompt, a few of them mark where the turn's own begin. */
export async function readReflog(project: Project, count: number): Promise<string> {
  return (await askGit(project, ['reflog', `-${count}`, '--date=unix', '--format=%H %gd %gs', 'HEAD', '--'])) ?? '';
}

/** A copy is named by its file's stamp, so a file that has not changed since the last prompt is not read again. */
export function copyDirtyFiles(project: Project, { dirty }: Tree): void {
  mkdirSync(copiesFolder(project), { recursive: true });
  let copied = 0;
  for (const [file, stamp] of Object.entries(dirty).slice(0, MAX_COPIES)) {
    const [source, copy] = [path.join(project.root, file), copyOf(project, file, stamp)];
    const entry = entryAt(source);
    try {
      if (isWhole(copy, stamp)) utimesSync(copy, new Date(), new Date());
      else if (entry?.isFile() && entry.size <= MAX_JUDGED_BYTES && (copied += entry.size) <= MAX_COPIED_BYTES)
        copyFileSync(source, copy, constants.COPYFILE_FICLONE);
    } catch {
      // Without its copy, a file's earlier text is unknown, and the person hears of that if it changes.
    }
  }
}

export async function versionsAtBaseline(
  project: Project,
  baseline: Tree,
  files: readonly string[],
): Promise<Map<string, Version>> {
  const stamps = new Map(Object.entries({ ...baseline.ignored, ...baseline.dirty }));
  const versions = await versionsAt(
    project,
    baseline.head,
    files.filter((file) => !stamps.has(file)),
  );
  for (const file of files) {
    const stamp = stamps.get(file) ?? GONE;
    if (stamp === GONE) continue;
    const copy = copyOf(project, file, stamp);
    versions.set(file, { text: once(() => (isWhole(copy, stamp) ? textOnDisk(copy) : undefined)) });
  }
  return versions;
}

/** The commit that is being merged in, while a merge is under way. */
export function mergeHead(project: Project): string | undefined {
  return readText(path.join(ownGitDir(project), 'MERGE_HEAD'))?.split(/\s/)[0];
}

export function indexStamp(project: Project): string {
  return stampOf({ ...project, root: ownGitDir(project) }, 'index');
}

export function forgetOldCopies(project: Project, stillNeeded: readonly Tree[]): void {
  const needed = new Set(
    stillNeeded.flatMap(({ dirty }) => Object.entries(dirty).map(([file, stamp]) => copyOf(project, file, stamp))),
  );
  removeOlderThan(
    KEPT_DAYS,
    filesInFolder(copiesFolder(project)).filter((copy) => !needed.has(copy)),
  );
}

/** A copy that was cut off would put the rest of the person's file down to the agent. A stamp starts with the size. */
function isWhole(copy: string, stamp: string): boolean {
  return entryAt(copy)?.size === parseInt(stamp);
}

function copyOf(project: Project, file: string, stamp: string): string {
  return path.join(copiesFolder(project), createHash('sha1').update(`${file}\0${stamp}`).digest('hex'));
}

function copiesFolder(project: Project): string {
  return path.join(project.worktreeState, 'baselines');
}
