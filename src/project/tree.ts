import { createHash } from 'node:crypto';
import path from 'node:path';
import { entryAt } from './file-kind';
import { git, splitNames } from './git';
import type { Project } from './project';
import type { Tree } from './tree-schema';

/** How many fields stand before the path in each kind of status line. */
const FIELDS_BEFORE_PATH: Record<string, number> = { '1': 8, u: 10, '?': 1 };

export async function readTree(project: Project): Promise<Tree> {
  const status = ['status', '--porcelain=v2', '-z', '--branch', '--no-ahead-behind', '--no-renames', '-uall'];
  const entries = splitNames(await git(project, status));
  const files = entries.flatMap((entry) => {
    const skipped = FIELDS_BEFORE_PATH[entry.charAt(0)];
    return skipped ? [entry.split(' ').slice(skipped).join(' ')] : [];
  });
  return {
    head: /^# branch\.oid ([0-9a-f]+)$/.exec(entries[0] ?? '')?.[1],
    dirty: Object.fromEntries(files.map((file) => [file, stampOf(path.join(project.root, file))])),
  };
}

export async function changedFiles(project: Project, from: Tree, to: Tree): Promise<string[]> {
  const committed = from.head === to.head || !to.head ? [] : await committedFiles(project, from.head, to.head);
  const candidates = new Set([...Object.keys(from.dirty), ...Object.keys(to.dirty), ...committed]);
  return [...candidates].filter((file) => from.dirty[file] !== stampOf(path.join(project.root, file)));
}

export function fingerprintOf(tree: Tree): string {
  return createHash('sha256').update(JSON.stringify(tree)).digest('hex');
}

async function committedFiles(project: Project, from: string | undefined, to: string): Promise<string[]> {
  const args = from ? ['diff', '--no-renames', '--name-only', '-z', from, to] : ['ls-tree', '-rz', '--name-only', to];
  return splitNames(await git(project, args));
}

function stampOf(file: string): string {
  const entry = entryAt(file);
  return entry ? `${entry.size} ${entry.mtimeMs} ${entry.ctimeMs}` : 'gone';
}
