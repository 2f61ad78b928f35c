import path from 'node:path';
import { entryAt } from './file-kind';
import { git, splitNames } from './git';
import type { Project } from './project';
import { sha256 } from './sha256';
import { GONE, type Tree } from './tree-schema';

/** How many fields stand before the path in each kind of status line. */
const FIELDS_BEFORE_PATH: Record<string, number> = { '1': 8, u: 10, '?': 1 };

/** What tools write as they run, and never read as input. */
export const BY_PRODUCT = /(?:\.(?:tsbuildinfo|log|pyc|o|sw[a-p]|DS_Store|\w*cache|coverage)|__pycache__)\/?$/;
/** Installing a package shows on these. Other ignored folders are rewritten by every build. */
const DEPENDENCIES = /(?:^|\/)(?:node_modules|vendor)\/$/;

export async function readTree(project: Project, ask = (args: readonly string[]) => git(project, args)): Promise<Tree> {
  const status = [
    'status',
    '--porcelain=v2',
    '-z',
    '--branch',
    '--no-ahead-behind',
    '--no-renames',
    '-uall',
    '--ignored=matching',
  ];
  const entries = splitNames(await ask(status));
  const dirty = entries.flatMap((entry) => {
    const skipped = FIELDS_BEFORE_PATH[entry.charAt(0)];
    return skipped ? [entry.split(' ').slice(skipped).join(' ').replace(/\/$/, '')] : [];
  });
  const ignored = entries
    .filter((entry) => entry.startsWith('! ') && !BY_PRODUCT.test(entry))
    .map((entry) => entry.slice(2));
  const stamped = async (file: string) => {
    const [stamp, root] = [stampOf(project, file), path.join(project.root, file)];
    // A submodule is one entry, whose own stamp says nothing of its files.
    const isRepository = stamp === FOLDER && entryAt(path.join(root, '.git'));
    return [file, isRepository ? fingerprintOf(await readTree({ ...project, root })) : stamp] as const;
  };
  return {
    head: /^# branch\.oid ([0-9a-f]+)$/.exec(entries[0] ?? '')?.[1],
    dirty: Object.fromEntries(await Promise.all(dirty.map(stamped))),
    ignored: Object.fromEntries(ignored.map((file) => [file, stampOf(project, file)])),
  };
}

/** The files that may differ between an earlier tree and the present one. A commit alone changes none. */
export async function changedFiles(project: Project, from: Tree, to: Tree): Promise<string[]> {
  const committed = from.head === to.head || !to.head ? [] : await committedFiles(project, from.head, to.head);
  const [before, now] = [stampsOf(from), stampsOf(to)];
  const candidates = new Set([...before.keys(), ...now.keys(), ...committed]);
  return [...candidates].filter((file) => before.get(file) !== (now.get(file) ?? stampOf(project, file)));
}

export function fingerprintOf(tree: Tree): string {
  return sha256(JSON.stringify([tree.head, tree.dirty, tree.ignored]));
}

export async function committedFiles(project: Project, from: string | undefined, to: string): Promise<string[]> {
  const args = from
    ? ['diff', '--no-renames', '--name-only', '-z', from, to, '--']
    : ['ls-tree', '-rz', '--name-only', to];
  return splitNames(await git(project, args));
}

const FOLDER = 'folder';

export function stampOf(project: Project, file: string): string {
  const entry = entryAt(path.join(project.root, file));
  if (!entry) return GONE;
  return entry.isDirectory() && !DEPENDENCIES.test(file) ? FOLDER : `${entry.size} ${entry.mtimeMs} ${entry.ctimeMs}`;
}

function stampsOf({ dirty, ignored }: Tree): Map<string, string> {
  return new Map([...Object.entries(ignored), ...Object.entries(dirty)]);
}
