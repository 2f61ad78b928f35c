// The project's files as of a commit or as they now are, read without checking anything out.
import { readFileSync, readlinkSync } from 'node:fs';
import path from 'node:path';
import { isDependencyLink } from '../../copies/working-files';
import { MisslogError } from '../../project/errors';
import { entriesIn, entryAt } from '../../project/file-kind';
import { askGit, git, gitBytes, splitNames } from '../../project/git';
import { excludedFiles } from '../../project/local-files';
import { realPath } from '../../project/paths';
import { isEvalFile, type Project } from '../../project/project';
import { remembered } from '../../project/remembered';
import { readTree } from '../../project/tree';
import type { Entry, Files } from './files';

const KINDS: Record<string, Entry['kind']> = { '100755': 'executable', '120000': 'link' };

/** What is uncommitted is held in memory, and stored with the run. */
const LARGEST_MEGABYTES = 256;

export interface Version {
  readonly names: ReadonlySet<string>;
  /** Null for a name that it lacks. */
  read(name: string): Promise<Entry | null>;
}

export interface Versions {
  readonly head: string;
  /** How the working tree differs from HEAD, as it was when these were read. */
  readonly uncommitted: Files;
  /** What a set-up for this clone alone keeps out of git. */
  readonly local: Files;
  /** What git ignores. A folder ends in a slash. */
  readonly ignored: readonly string[];
  /** `what` says where the name of the commit came from. */
  resolve(ref: string, what: string): Promise<string>;
  at(commit: string): Promise<Version>;
}

export async function readVersions(project: Project): Promise<Versions> {
  const { head, dirty, ignored } = await readTree(project);
  if (!head) throw new MisslogError('An eval starts from a commit, and this repository has none yet.');
  const listingOf = remembered((commit) => listBlobs(project, commit));
  const atHead = await listingOf(head);
  const onDisk = remembered((name) => readEntry(project, name));
  const snapshot = (names: string[]) =>
    new Map(
      names
        .filter((name) => !isEvalFile(name) && (onDisk(name) ?? atHead.has(name)))
        .map((name) => [name, onDisk(name)]),
    );

  const at = async (commit: string): Promise<Version> => {
    const listing = await listingOf(commit);
    const read = async (name: string): Promise<Entry | null> => {
      const blob = listing.get(name);
      if (!blob) return null;
      const kind = KINDS[blob.slice(0, 6)] ?? 'file';
      const same = blob === atHead.get(name) && !Object.hasOwn(dirty, name) ? onDisk(name) : null;
      if (same?.kind === kind) return same;
      return { kind, content: await gitBytes(project, ['cat-file', '--filters', `${commit}:${name}`]) };
    };
    return { names: new Set(listing.keys()), read: remembered(read) };
  };
  return {
    head,
    uncommitted: snapshot(Object.keys(dirty).filter((name) => !isDependencyLink(project, name))),
    local: snapshot(
      excludedFiles(project)
        .flatMap((name) => filesAt(project, name.replace(/\/$/, '')))
        .filter((name) => !atHead.has(name)),
    ),
    ignored: Object.keys(ignored),
    at: remembered(at),
    async resolve(ref, what) {
      if (ref === 'HEAD') return head;
      const commit = (await askGit(project, ['rev-parse', '--verify', '--end-of-options', `${ref}^{commit}`]))?.trim();
      if (commit) return commit;
      throw new MisslogError(`${what} must name a commit, and git knows no "${ref}" in this clone.`);
    },
  };
}

export function withFiles(version: Version, files: Files): Version {
  return {
    names: new Set([...version.names, ...files.keys()].filter((name) => files.get(name) !== null)),
    read: async (name) => (files.has(name) ? (files.get(name) ?? null) : version.read(name)),
  };
}

/** The mode and id of each file, by its name. */
async function listBlobs(project: Project, commit: string): Promise<Map<string, string>> {
  const lines = splitNames(await git(project, ['ls-tree', '-rz', commit])).filter((line) => line.startsWith('blob', 7));
  const pairs = lines.map((line) => [line.slice(line.indexOf('\t') + 1), line.slice(0, line.indexOf('\t'))] as const);
  return new Map(pairs.filter(([name]) => !isEvalFile(name)));
}

function readEntry({ root }: Project, name: string): Entry | null {
  const file = path.join(root, name);
  // Where a link has taken a folder's place, what lies behind it is not this file.
  const entry = realPath(path.dirname(file)) === path.dirname(file) ? entryAt(file) : undefined;
  if (entry && entry.size > LARGEST_MEGABYTES * 2 ** 20)
    throw new MisslogError(`${name} is larger than ${LARGEST_MEGABYTES} MB. Commit it, or have git ignore it.`);
  if (entry?.isSymbolicLink()) return { kind: 'link', content: readlinkSync(file, 'buffer') };
  return entry?.isFile() ? { kind: entry.mode & 0o100 ? 'executable' : 'file', content: readFileSync(file) } : null;
}

function filesAt(project: Project, name: string): string[] {
  const file = path.join(project.root, name);
  if (!entryAt(file)?.isDirectory()) return [name];
  if (path.basename(name) === 'node_modules') return [];
  return entriesIn(file).flatMap((entry) => filesAt(project, `${name}/${entry.name}`));
}
