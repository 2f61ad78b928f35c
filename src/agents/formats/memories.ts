import { readdirSync } from 'node:fs';
import path from 'node:path';
import { codeOf, MisslogError } from '../../project/errors';
import { isFile } from '../../project/file-kind';
import { oneLine } from '../../project/wording';
import { readText } from '../../project/text-file';
import { readFrontMatter, textField } from './front-matter';
import { fieldsOf, nameOf } from './payload';

const LONGEST_TITLE = 120;
const DEEPEST = 3;
/** The file of a folder that points at the others. */
export const INDEX_FILE = 'MEMORY.md';
export const MARKDOWN = /\.md$/i;

export type MemoryScope = 'repository' | 'global';

/** One memory as its agent keeps it. */
export interface MemoryEntry {
  /** Tells it from the others in its file. Absent where it is the whole file. */
  readonly key?: string;
  readonly title: string;
  readonly content: string;
  /** A row's own texts, by the agent's names for them, where the content is made from several. */
  readonly fields?: Readonly<Record<string, string>>;
  readonly type: string;
  /** `elsewhere` is for one that exists, and applies only to other repositories. */
  readonly scope: MemoryScope | 'elsewhere';
  /** Where the file's own time would not do. */
  readonly updatedAt?: number;
  /** The session that the agent names as its source. */
  readonly session?: string;
}

/** A folder of memories, or one file of them. */
export interface MemoryStore {
  /** Absolute. It need not exist. */
  readonly path: string;
  /** Its files are in git, so they come and go with branches. */
  readonly isCommitted?: boolean;
  /** Files beside a single one that hold a part of its content. */
  readonly companions?: readonly string[];
  /** All else that the entries depend on. When it changes, they are read again. */
  readonly variant?: string;
  /** Both throw where they cannot tell, since what they leave out counts as deleted. */
  files(): string[];
  read(file: string): MemoryEntry[] | Promise<MemoryEntry[]>;
}

export interface MemoryPlace {
  readonly root: string;
  /** The clone's worktrees, by their real paths. */
  readonly roots: readonly string[];
  readonly gitDir?: string;
  readonly trusted: boolean;
  /** The agent's own folder. */
  readonly home: string;
  /** The URL of the `origin` remote. */
  origin(): Promise<string | undefined>;
}

export interface Memories {
  stores(place: MemoryPlace): MemoryStore[] | Promise<MemoryStore[]>;
  /** Why there are none for this repository, where there is a reason beyond "not yet". */
  whyNone(place: MemoryPlace): string | undefined | Promise<string | undefined>;
  /** Settings that move the stores or switch them off, and folders in which new stores appear. */
  alsoWatch?(place: MemoryPlace): string[];
}

interface FolderOptions {
  readonly type?: string;
  readonly isCommitted?: boolean;
  /** By the path from the folder, with forward slashes. */
  readonly holds?: (name: string) => boolean;
}

/** A folder in which each file is one memory. */
export function folderStore(folder: string, scope: MemoryScope, options: FolderOptions = {}): MemoryStore {
  const { type, isCommitted, holds = (name: string) => MARKDOWN.test(name) } = options;
  return {
    path: folder,
    isCommitted,
    variant: scope,
    files: () => namesBelow(folder).flatMap((name) => (holds(name) ? path.join(folder, name) : [])),
    read: (file) => wholeFile(file, scope, type),
  };
}

export function fileStore(file: string, read: MemoryStore['read'], variant?: string): MemoryStore {
  const isThere = () => listing(path.dirname(file)).some(({ name }) => name === path.basename(file));
  return { path: file, variant, files: () => (isThere() ? [file] : []), read };
}

/** None for a blank file, as agents leave when they forget all that it held. */
export function wholeFile(file: string, scope: MemoryScope, type = 'note'): MemoryEntry[] {
  const content = readText(file);
  if (!content?.trim()) return [];
  const frontMatter = readFrontMatter({ path: file, foundAt: file, text: content, root: '', folder: undefined });
  const fields = { ...fieldsOf(frontMatter.fields.metadata), ...frontMatter.fields };
  const heading = frontMatter.present ? undefined : /^\s*#+[ \t]+(.+)/.exec(content)?.[1];
  const named = textField(frontMatter, 'name') ?? textField(frontMatter, 'title') ?? heading;
  const isIndex = path.basename(file) === INDEX_FILE;
  return [
    {
      title: titleOf(named ?? path.basename(file).replace(MARKDOWN, isIndex ? '$&' : '')),
      content,
      type: titleOf(nameOf(fields.type) ?? (isIndex ? 'index' : type)),
      scope,
      session: nameOf(fields.originSessionId),
    },
  ];
}

export function titleOf(text: string): string {
  return oneLine(text, LONGEST_TITLE);
}

/** Hidden files are the agent's own bookkeeping. Linked folders are left out, since they can form a loop. */
function namesBelow(folder: string, depth = 0): string[] {
  return listing(folder).flatMap((entry) => {
    const [{ name }, inside] = [entry, () => path.join(folder, entry.name)];
    if (name.startsWith('.')) return [];
    if (!entry.isDirectory()) return entry.isFile() || isFile(inside()) ? [name] : [];
    return depth < DEEPEST ? namesBelow(inside(), depth + 1).map((below) => `${name}/${below}`) : [];
  });
}

function listing(folder: string) {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return [];
    throw new MisslogError(`Cannot list ${folder} (${codeOf(error)}).`);
  }
}
