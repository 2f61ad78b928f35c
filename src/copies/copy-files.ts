import { constants, mkdirSync } from 'node:fs';
import { copyFile, cp } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import path from 'node:path';
import { codeOf } from '../project/errors';
import { entriesIn, entryAt, isFolder } from '../project/file-kind';
import { inLanes } from './lanes';

const LANES = Math.min(Math.max(availableParallelism(), 2), 8);
const FEWEST_FOR_A_PROCESS = 8;
const MOST_FOR_A_PROCESS = 500;

/** A clone where the file system can. Timestamps stay, as Python's compiled files are void without them. */
const CP_OPTIONS: Partial<Record<NodeJS.Platform, string[]>> = {
  linux: ['-RP', '--preserve=timestamps', '--reflink=auto'],
  darwin: ['-RPpc'],
};

/** These hold nearly all of their parent, so their entries are what is shared out. */
const HOLDS_PACKAGES = /^(?:\.pnpm|lib|python[\d.]*|site-packages)$/i;

/** What tools remember of earlier runs could hide a change. */
const CACHES = new Set(['.cache', '.tmp', '.vite', '.vite-temp', '.vitest']);

export interface Move {
  readonly from: string;
  readonly to: string;
}

interface Batch extends Move {
  readonly names: readonly string[];
}

/** Symlinks are copied as they are. A file that has vanished is left out. */
export async function copyFiles({ from, to }: Move, names: readonly string[], signal?: AbortSignal): Promise<void> {
  for (const folder of new Set(names.map((name) => path.dirname(name))))
    mkdirSync(path.join(to, folder), { recursive: true });
  await inLanes(16, names, signal, async (name) => {
    const [source, target] = [path.join(from, name), path.join(to, name)];
    const copying = entryAt(source)?.isFile()
      ? copyFile(source, target, constants.COPYFILE_EXCL | constants.COPYFILE_FICLONE)
      : copyEntry(source, target);
    await copying.catch((error: unknown) => {
      if (codeOf(error) !== 'ENOENT') throw error;
    });
  });
}

/** Shares the packages out among several of the system's `cp`, which beats both one `cp` and Node's own copying. */
export async function copyDependencies(moves: readonly Move[], signal?: AbortSignal): Promise<void> {
  for (const { to } of moves) mkdirSync(path.dirname(to), { recursive: true });
  const batches = moves.filter(({ from }) => isFolder(from)).flatMap(batchesOf);
  await inLanes(LANES, batches, signal, (batch) => copyBatch(batch, signal));
  for (const { from, to } of moves) if (!isFolder(from)) await copyEntry(from, to);
}

function batchesOf({ from, to }: Move): Batch[] {
  mkdirSync(to, { recursive: true });
  const entries = entriesIn(from).filter(({ name }) => !CACHES.has(name));
  const holders = entries.filter((entry) => entry.isDirectory() && HOLDS_PACKAGES.test(entry.name));
  const names = entries.filter((entry) => !holders.includes(entry)).map(({ name }) => name);
  const count = Math.max(
    Math.min(Math.ceil(names.length / FEWEST_FOR_A_PROCESS), 3 * LANES),
    Math.ceil(names.length / MOST_FOR_A_PROCESS),
  );
  return [
    ...holders.flatMap(({ name }) => batchesOf({ from: path.join(from, name), to: path.join(to, name) })),
    ...Array.from({ length: count }, (_, turn) => ({
      from,
      to,
      names: names.filter((_, index) => index % count === turn),
    })),
  ];
}

async function copyBatch({ from, to, names }: Batch, cancelSignal?: AbortSignal): Promise<void> {
  const { execa } = await import('execa');
  const options = CP_OPTIONS[process.platform];
  const running = { cwd: from, cancelSignal, reject: false, stdio: 'ignore' } as const;
  if (options && !(await execa('cp', [...options, '--', ...names, to], running)).failed) return;
  // Windows has no `cp`, and BusyBox's lacks these options. Where a file is at fault, this names it.
  await inLanes(4, names, cancelSignal, (name) => copyEntry(path.join(from, name), path.join(to, name)));
}

function copyEntry(from: string, to: string): Promise<void> {
  return cp(from, to, {
    recursive: true,
    verbatimSymlinks: true,
    preserveTimestamps: true,
    mode: constants.COPYFILE_FICLONE,
    // Never onto a link that an earlier try has left, since it may lead to the original.
    filter: (_, target) => !entryAt(target)?.isSymbolicLink(),
  });
}
