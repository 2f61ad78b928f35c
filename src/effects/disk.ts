import path from 'node:path';
import type { Options } from 'fast-glob';
import { entryAt, isFolder } from '../project/file-kind';
import { isInside, realPath, relativePath } from '../project/paths';
import { resolveWord } from '../shell/commands';
import type { ShellWord } from '../shell/words';
import { type Content, EMPTY, type FileChange, once } from './effects';
import { textOnDisk } from './file-text';

/** The disk as a call's commands would leave it, one after another. Nothing is really written. */
export class Disk {
  /** A folder was acted on, of which only the watched files were listed. */
  hasSkippedFiles = false;
  /** By real path. Null for a file that is deleted. */
  private readonly pending = new Map<string, Content | null>();
  /** A file behind a symlink goes by two names, and a guard may know either. */
  private readonly aliases = new Map<string, string>();
  private readonly madeFolders = new Set<string>();

  /** `watched` gives the absolute paths that some guard cares about. */
  constructor(private readonly watched: () => readonly string[]) {}

  exists(file: string): boolean {
    const pending = this.pending.get(entryPath(file));
    return pending === undefined ? entryAt(file) !== undefined : pending !== null;
  }

  isFolder(file: string): boolean {
    return this.madeFolders.has(file) || isFolder(file);
  }

  /** The text at this point of the script. A missing file is empty. */
  read(file: string): Content {
    const pending = this.pending.get(realPath(file));
    if (pending !== undefined) return pending ?? EMPTY;
    return entryAt(file) ? once(() => textOnDisk(file)) : EMPTY;
  }

  write(file: string, content: Content): void {
    this.note(file, realPath(file), once(content));
  }

  append(file: string, content: Content): void {
    this.write(file, joined([this.read(file), content]));
  }

  /** Deleting a link spares its target. */
  delete(file: string): void {
    this.note(file, entryPath(file), null);
  }

  makeFolder(folder: string): void {
    this.madeFolders.add(folder);
  }

  /** What differs in the end. */
  changes(root: string): FileChange[] {
    return [...this.aliases].flatMap(([name, real]): FileChange[] => {
      const [after, existed] = [this.pending.get(real), entryAt(real) !== undefined];
      if (!after && !existed) return [];
      const kind = !after ? 'delete' : existed ? 'change' : 'create';
      const before = existed ? once(() => textOnDisk(real)) : EMPTY;
      return [{ path: relativePath(root, name), kind, before, after: after ?? EMPTY }];
    });
  }

  /** The paths that the shell would hand to the program for these words. */
  async expand(words: readonly ShellWord[], cwd: string | undefined): Promise<string[]> {
    const expanded = words.map(async (word) => {
      const file = resolveWord(word, cwd);
      if (file === undefined || word.glob === undefined) return file === undefined ? [] : [file];
      const found = await search(word.glob, { cwd, globstar: false, onlyFiles: false });
      const matches = found.filter((each) => this.exists(each));
      return matches.length > 0 ? matches : [file];
    });
    return (await Promise.all(expanded)).flat();
  }

  /** A file itself, or a folder's files that are watched there or at `destination`. Removing `node_modules` must not mean listing it. */
  async filesIn(target: string, destination = target): Promise<string[]> {
    if (!entryAt(target)?.isDirectory() && !this.madeFolders.has(target)) return [target];
    this.hasSkippedFiles = true;
    const real = realPath(target);
    const starts = [...new Set([real, realPath(destination)])].flatMap((folder) =>
      this.watched().flatMap((watched) => {
        if (isInside(folder, watched)) return [path.join(target, path.relative(folder, watched))];
        return isInside(watched, folder) &&
          !`${path.relative(watched, folder)}/${path.basename(target)}`.includes('node_modules')
          ? [target]
          : [];
      }),
    );
    const found = [...new Set(starts)].map(async (start) => {
      if (!isFolder(start)) return [start];
      return search('**', { cwd: start, dot: true, followSymbolicLinks: false, ignore: ['**/{node_modules,.git}/**'] });
    });
    const written = [...this.pending.keys()].filter((file) => file.startsWith(real + path.sep));
    return [...new Set([...(await Promise.all(found)).flat(), ...written])].filter((file) => this.exists(file));
  }

  private note(name: string, real: string, content: Content | null): void {
    this.pending.set(real, content);
    this.aliases.set(real, real).set(name, real);
  }
}

export function joined(contents: readonly Content[]): Content {
  return () => {
    const texts = contents.map((content) => content());
    return texts.includes(undefined) ? undefined : texts.join('');
  };
}

function entryPath(file: string): string {
  return path.join(realPath(path.dirname(file)), path.basename(file));
}

/** Loaded late: most commands name no glob and no folder. */
async function search(pattern: string, options: Options): Promise<string[]> {
  const { default: glob } = await import('fast-glob');
  const found = glob.sync(pattern, { ...options, absolute: true, suppressErrors: true });
  return found.map((file) => path.normalize(file));
}
