// Files as they were at some commit, and their changes since.
import path from 'node:path';
import { entryAt } from '../project/file-kind';
import { askGit, git, gitBytes } from '../project/git';
import type { Project } from '../project/project';
import type { Tree } from '../project/tree-schema';
import { type Content, EMPTY, type FileChange, once } from './effects';
import { judgedText, MAX_JUDGED_BYTES, textOnDisk } from './file-text';

const MAX_TOTAL_BYTES = 256 * 2 ** 20;

/** A blob in git, or a text that was kept elsewhere. */
export type Version =
  { readonly id: string; readonly size: number } | { readonly id?: undefined; readonly text: Content };

/** A file that the commit lacks is left out. */
export async function versionsAt(
  project: Project,
  commit: string | undefined,
  files: readonly string[],
): Promise<Map<string, Version>> {
  if (!commit || files.length === 0) return new Map();
  const asked = files.filter(fitsOnLine);
  const answers = (
    await git(project, ['cat-file', '--batch-check'], asked.map((file) => `${commit}:${file}\n`).join(''))
  ).split('\n');
  const versions = new Map<string, Version>(
    asked.flatMap((file, index) => {
      const [, id, size] = /^([0-9a-f]+) blob (\d+)$/.exec(answers[index] ?? '') ?? [];
      return id ? [[file, { id, size: Number(size) }]] : [];
    }),
  );
  const others = files.filter((file) => !fitsOnLine(file)).map((file) => `:(literal)${file}`);
  const listing = others.length > 0 ? await git(project, ['ls-tree', '-lz', commit, '--', ...others]) : '';
  for (const [, id = '', size, file = ''] of listing.matchAll(/\d+ blob (\w+) +(\d+)\t([^\0]*)/g))
    versions.set(file, { id, size: Number(size) });
  return versions;
}

/** Git's batch commands take one name to a line. */
function fitsOnLine(file: string): boolean {
  return !/[\r\n]/.test(file);
}

/** Fetches the versions with one process, and gives a way to read each. */
export async function loadTexts(
  project: Project,
  versions: readonly (Version | undefined)[],
): Promise<(version: Version | undefined) => Content> {
  let total = 0;
  const blobs = versions.flatMap((version) =>
    version?.id !== undefined && version.size <= MAX_JUDGED_BYTES && (total += version.size) <= MAX_TOTAL_BYTES
      ? [version]
      : [],
  );
  const output =
    blobs.length > 0
      ? await gitBytes(project, ['cat-file', '--batch'], blobs.map(({ id }) => `${id}\n`).join(''))
      : Buffer.alloc(0);
  let offset = 0;
  const texts = new Map(
    blobs.map(({ id, size }) => {
      const start = output.indexOf('\n', offset) + 1;
      offset = start + size + 1;
      return [id, once(() => judgedText(output.subarray(start, start + size)))];
    }),
  );
  return (version) =>
    !version ? EMPTY : version.id === undefined ? version.text : (texts.get(version.id) ?? (() => undefined));
}

/** How the files on disk differ from their earlier versions. One without a version did not exist. */
export async function changesFrom(
  project: Project,
  tree: Tree,
  files: readonly string[],
  earlier: ReadonlyMap<string, Version>,
): Promise<FileChange[]> {
  // Ids settle most of a large checkout or pull, and all binary files, without reading them.
  const inGit = files.filter((file) => earlier.get(file)?.id !== undefined);
  const isDirty = (file: string) => Object.hasOwn(tree.dirty, file);
  const hasSameSize = (file: string) => {
    const [version, entry] = [earlier.get(file), entryAt(path.join(project.root, file))];
    return version?.id !== undefined && entry?.isFile() === true && entry.size === version.size;
  };
  const [committed, hashed] = await Promise.all([
    versionsAt(
      project,
      tree.head,
      inGit.filter((file) => !isDirty(file)),
    ),
    idsOnDisk(project, inGit.filter(isDirty).filter(fitsOnLine).filter(hasSameSize)),
  ]);
  const differing = files.filter(
    (file) => (committed.get(file)?.id ?? hashed.get(file) ?? '') !== earlier.get(file)?.id,
  );
  const textOf = await loadTexts(
    project,
    differing.map((file) => earlier.get(file)),
  );

  return differing.flatMap((file): FileChange[] => {
    const absolute = path.join(project.root, file);
    const entry = entryAt(absolute);
    // A submodule has no blob.
    const [existed, exists] = [
      earlier.has(file) || (entry?.isDirectory() === true && !file.endsWith('/')),
      entry !== undefined,
    ];
    const [before, after] = [textOf(earlier.get(file)), exists ? once(() => textOnDisk(absolute)) : EMPTY];
    const isSame = existed && exists ? before() !== undefined && before() === after() : existed === exists;
    return isSame ? [] : [{ path: file, kind: !exists ? 'delete' : existed ? 'change' : 'create', before, after }];
  });
}

async function idsOnDisk(project: Project, files: readonly string[]): Promise<Map<string, string | undefined>> {
  const input = files.map((file) => `./${file}\n`).join('');
  const ids =
    files.length > 0
      ? (await askGit(project, ['hash-object', '--no-filters', '--stdin-paths'], input))?.split('\n')
      : [];
  return new Map(files.map((file, index) => [file, ids?.[index]]));
}
