import path from 'node:path';
import { isInside } from '../project/paths';
import { resolveWord } from '../shell/commands';
import type { ShellWord } from '../shell/words';
import { type Content, EMPTY, type FileChange, type Fragment, once, UNKNOWN } from './effects';
import type { Files } from './files';

/** The disk as a call's commands would leave it, one after another. Nothing is really written. */
export class Disk {
  /** A folder was acted on, of which only the watched files were listed. */
  hasSkippedFiles = false;
  /** By real path. Null for a file that is deleted. */
  private readonly pending = new Map<string, Content | null>();
  /** A file behind a symlink goes by two names, and a guard may know either. */
  private readonly aliases = new Map<string, string>();
  readonly madeFolders = new Set<string>();
  private readonly expected = new Set<string>();
  private readonly fragments = new Map<string, Fragment[]>();

  /** `watched` gives the absolute paths that some guard cares about. */
  constructor(
    readonly files: Files,
    private readonly watched: () => readonly string[],
  ) {}

  exists(file: string): boolean {
    const pending = this.pending.get(this.entryPath(file));
    return pending === undefined ? this.existed(file) : pending !== null;
  }

  /** The call takes this file to be there. */
  expect(file: string): void {
    if (this.files.isPartial && !this.pending.has(this.entryPath(file))) this.expected.add(this.entryPath(file));
  }

  isFolder(file: string): boolean {
    return this.madeFolders.has(file) || this.files.isFolder(file);
  }

  /** The text at this point of the script. A missing file is empty, where it is surely missing. */
  read(file: string): Content {
    const pending = this.pending.get(this.files.realPath(file));
    if (pending !== undefined) return pending ?? EMPTY;
    if (this.existed(file)) return once(this.files.text(file));
    return this.files.isPartial ? UNKNOWN : EMPTY;
  }

  write(file: string, content: Content): void {
    this.note(file, this.files.realPath(file), once(content));
  }

  /** A write that changes only these parts of the file. */
  edit(file: string, content: Content, fragments: readonly Fragment[]): void {
    const real = this.files.realPath(file);
    const earlier = this.pending.has(real) ? this.fragments.get(real) : [];
    this.write(file, content);
    if (earlier) this.fragments.set(real, [...earlier, ...fragments]);
  }

  append(file: string, content: Content): void {
    const added = once(content);
    this.edit(file, joined([this.exists(file) ? this.read(file) : EMPTY, added]), [{ before: EMPTY, after: added }]);
  }

  /** Deleting a link spares its target. */
  delete(file: string): void {
    this.expect(file);
    this.note(file, this.entryPath(file), null);
  }

  makeFolder(folder: string): void {
    this.madeFolders.add(folder);
  }

  /** What differs in the end. */
  changes(nameOf: (file: string) => string): FileChange[] {
    return [...this.aliases].flatMap(([name, real]): FileChange[] => {
      const [after, existed] = [this.pending.get(real), this.existed(real)];
      if (!after && !existed) return [];
      const kind = !after ? 'delete' : existed ? 'change' : 'create';
      const before = existed ? once(this.files.text(real)) : EMPTY;
      return [{ path: nameOf(name), kind, before, after: after ?? EMPTY, fragments: this.fragments.get(real) }];
    });
  }

  /** The paths that the shell would hand to the program for these words. */
  async expand(words: readonly ShellWord[], cwd: string | undefined): Promise<string[]> {
    const expanded = words.map(async (word) => {
      const file = resolveWord(word, cwd);
      if (file === undefined || word.glob === undefined) return file === undefined ? [] : [file];
      const found = await this.files.matching(word.glob, cwd);
      const matches = found.filter((each) => this.exists(each));
      return matches.length > 0 || this.files.isPartial ? matches : [file];
    });
    return (await Promise.all(expanded)).flat();
  }

  /** A file itself, or a folder's files that are watched there or at `destination`. Removing `node_modules` must not mean listing it. */
  async filesIn(target: string, destination = target): Promise<string[]> {
    if (this.files.kindOf(target) !== 'folder' && !this.madeFolders.has(target)) return [target];
    this.hasSkippedFiles = true;
    const real = this.files.realPath(target);
    const starts = [...new Set([real, this.files.realPath(destination)])].flatMap((folder) =>
      this.watched().flatMap((watched) => {
        if (isInside(folder, watched)) return [path.join(target, path.relative(folder, watched))];
        return isInside(watched, folder) &&
          !`${path.relative(watched, folder)}/${path.basename(target)}`.includes('node_modules')
          ? [target]
          : [];
      }),
    );
    const found = [...new Set(starts)].map(async (start) =>
      this.files.isFolder(start) ? this.files.below(start) : [start],
    );
    const written = [...this.pending.keys()].filter((file) => file.startsWith(real + path.sep));
    return [...new Set([...(await Promise.all(found)).flat(), ...written])].filter((file) => this.exists(file));
  }

  private note(name: string, real: string, content: Content | null): void {
    this.pending.set(real, content);
    this.fragments.delete(real);
    this.aliases.set(real, real).set(name, real);
  }

  private existed(file: string): boolean {
    return this.expected.has(file) || this.files.kindOf(file) !== undefined;
  }

  private entryPath(file: string): string {
    return path.join(this.files.realPath(path.dirname(file)), path.basename(file));
  }
}

export function joined(contents: readonly Content[]): Content {
  return () => {
    const texts = contents.map((content) => content());
    return texts.includes(undefined) ? undefined : texts.join('');
  };
}
