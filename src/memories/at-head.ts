import path from 'node:path';
import { askGit, splitNames } from '../project/git';
import type { Project } from '../project/project';
import { decode } from '../project/text-file';
import { GitObjects } from '../replay/git-objects';

/** The blobs that HEAD has beside these files, by path. Undefined where git cannot be asked, or has no commit. */
export async function blobsAtHead(
  project: Project,
  files: readonly string[],
): Promise<Map<string, string> | undefined> {
  if (files.length === 0) return undefined;
  const folders = [...new Set(files.map((file) => `:(literal)${path.posix.dirname(file)}`))];
  const listing = await askGit(project, ['ls-tree', '-r', '-z', 'HEAD', '--', ...folders]);
  if (listing === undefined) return undefined;
  // The blob of a symlink holds its target's name, and none of its text.
  const entries = splitNames(listing).map((line) => /^100\d+ blob (\w+)\t([^]*)/.exec(line));
  return new Map(entries.flatMap((entry) => (entry ? [[entry[2] ?? '', entry[1] ?? '']] : [])));
}

/** Whether a commit on any branch, or a stash, has touched the file since then. Undefined where git cannot be asked. */
export async function isCommittedSince(project: Project, file: string, time: number): Promise<boolean | undefined> {
  const since = `--max-age=${Math.floor(time / 1000) - 1}`;
  const commit = await askGit(project, ['rev-list', '-1', '--all', '--full-history', since, '--', `:(literal)${file}`]);
  return commit === undefined ? undefined : commit !== '';
}

/** All from one process. A blob that the clone lacks is left out. */
export async function textsOfBlobs(project: Project, blobs: readonly string[]): Promise<Map<string, string>> {
  const objects = new GitObjects(project);
  try {
    for (const blob of blobs) objects.expect(blob);
    const found = await objects.settled(() => blobs.map((blob) => [blob, objects.get(blob)] as const));
    return new Map(found.flatMap(([blob, bytes]) => (bytes ? [[blob, decode(bytes)]] : [])));
  } finally {
    objects.close();
  }
}
