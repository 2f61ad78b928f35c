import { chmodSync, mkdtempSync, realpathSync, rmSync, statfsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { hostname, tmpdir } from 'node:os';
import path from 'node:path';
import { MisslogError } from '../project/errors';
import { entriesIn, entryAt } from '../project/file-kind';
import { orNothing } from '../project/or-nothing';
import { isInside } from '../project/paths';
import { hasEnded } from '../project/claim';
import { sha256 } from '../project/sha256';

const REMOVAL = { recursive: true, force: true, maxRetries: 3 };

/** Containers can share a temporary folder, and do not see each other's processes. */
const PREFIX = `misslog-copy-${sha256(hostname()).slice(0, 6)}-`;

const open = new Set<string>();

export interface ScratchFolder {
  readonly path: string;
  remove(): Promise<void>;
}

/** A private folder outside the project. Its name holds this process's id, by which a later one knows it for left behind. */
export function makeScratchFolder(projectRoot: string): ScratchFolder {
  return makeScratchFolderIn(parentFor(projectRoot));
}

export function makeScratchFolderIn(parent: string): ScratchFolder {
  const folder = mkdtempSync(path.join(parent, `${PREFIX}${process.pid}-`));
  if (open.size === 0) process.once('exit', removeOpenFolders);
  open.add(folder);
  const sweeping = Promise.allSettled(leftBehind(parent).map(removeTree));
  return {
    path: folder,
    async remove() {
      await Promise.all([removeTree(folder), sweeping]);
      open.delete(folder);
      if (open.size === 0) process.off('exit', removeOpenFolders);
    },
  };
}

/** Copy-on-write works only within one file system, and /tmp is often in memory. */
function parentFor(projectRoot: string): string {
  const places = [tmpdir(), ...(process.platform === 'linux' && !process.env.TMPDIR ? ['/var/tmp'] : [])]
    .flatMap((place) => orNothing(() => realpathSync.native(place)) ?? [])
    .filter((place) => !isInside(projectRoot, place));
  const parent = places.find((place) => statfsSync(place).type === statfsSync(projectRoot).type) ?? places[0];
  if (parent) return parent;
  throw new MisslogError(`A scratch copy needs a temporary folder outside the project, and ${tmpdir()} is not one.`);
}

function leftBehind(parent: string): string[] {
  return entriesIn(parent)
    .filter(({ name }) => name.startsWith(PREFIX) && hasEnded(parseInt(name.slice(PREFIX.length))))
    .map(({ name }) => path.join(parent, name))
    .filter((folder) => !process.getuid || entryAt(folder)?.uid === process.getuid());
}

async function removeTree(folder: string): Promise<void> {
  await rm(folder, REMOVAL).catch(() => {
    makeWritable(folder);
    return rm(folder, REMOVAL);
  });
}

/** Go, for one, leaves folders that even their owner may not empty. */
function makeWritable(folder: string): void {
  orNothing(() => chmodSync(folder, 0o700));
  for (const entry of entriesIn(folder)) if (entry.isDirectory()) makeWritable(path.join(folder, entry.name));
}

function removeOpenFolders(): void {
  for (const folder of open) orNothing(() => rmSync(folder, REMOVAL));
}
