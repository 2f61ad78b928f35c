import type { CopiedFile } from '../../copies/scratch-copy';
import { sha256 } from '../../project/sha256';
import { decode } from '../../project/text-file';

export const FILE_KINDS = ['file', 'executable', 'link'] as const;

export interface Entry {
  readonly kind: (typeof FILE_KINDS)[number];
  /** A link's is its target. */
  readonly content: Buffer;
}

/** What is laid over a commit, by path from the root. Null takes a file away. */
export type Files = ReadonlyMap<string, Entry | null>;

export function overlayOf(files: Files): CopiedFile[] {
  return [...files].flatMap(([path, entry]) =>
    entry
      ? { path, content: entry.content, executable: entry.kind === 'executable', isLink: entry.kind === 'link' }
      : [],
  );
}

export function textIn(files: Files, name: string): string | null {
  const entry = files.get(name);
  return entry ? decode(entry.content) : null;
}

export function digestOf(files: Files): string {
  const present = [...files.keys()].filter((name) => files.get(name)).sort();
  return sha256(JSON.stringify(present.map((name) => [name, digestOfEntry(files.get(name))])));
}

export function differing(one: Files, other: Files): string[] {
  return [...new Set([...one.keys(), ...other.keys()])]
    .filter(
      (name) => one.get(name) !== other.get(name) && digestOfEntry(one.get(name)) !== digestOfEntry(other.get(name)),
    )
    .sort();
}

/** Line ends depend on the machine that checked a file out. */
function digestOfEntry(entry: Entry | null | undefined): string {
  return entry ? `${entry.kind} ${sha256(entry.content.toString('latin1').replaceAll('\r\n', '\n'))}` : '';
}
