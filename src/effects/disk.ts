import path from 'node:path';
import picomatch from 'picomatch';
import { ancestors, isInside, relativePath } from '../project/paths';
import { resolveWord } from '../shell/commands';
import type { Condition, FileTest } from '../shell/conditions';
import type { ShellWord } from '../shell/words';
import { type Content, EMPTY, type FileChange, type Fragment, once, UNKNOWN } from './effects';
import { MAX_JUDGED_BYTES } from './file-text';
import type { Files } from './files';

/** The disk as a call's commands would leave it, one after another. Nothing is really written. */
export class Disk {
  /** A folder was acted on, of which only the watched files were listed, or a branch was left out. */
  hasSkippedFiles = false;
  /** By real path. Null for a file that is deleted. */
  private readonly pending = new Map<string, Content | null>();
  /** A file behind a symlink goes by two names, and a guard may know either. */
  private readonly aliases = new Map<string, string>();
  readonly madeFolders = new Set<string>();
  /** Every folder above a file that was written or deleted. */
  private readonly parents = new Set<string>();
  private readonly removedFolders: string[] = [];
  private readonly answers = new Map<FileTest, boolean | undefined>();
  /** What a file's latest appends added, after its text before them. Nested calls would overflow the stack. */
  private readonly appended = new Map<string, Content[]>();
  private readonly expected = new Set<string>();
  private readonly fragments = new Map<string, Fragment[]>();

  /** `watched` gives the absolute paths that some guard cares about. */
  constructor(
    readonly files: Files,
    private readonly watched: () => readonly string[],
  ) {}

  exists(file: string): boolean {
    const pending = this.pending.get(this.entryPath(file));
    return pending === undefined ? this.existed(file) && !this.isRemoved(file) : pending !== null;
  }

  /** The call takes this file to be there. */
  expect(file: string): void {
    if (this.files.isPartial && !this.pending.has(this.entryPath(file))) this.expected.add(this.entryPath(file));
  }

  isFolder(file: string): boolean {
    if (this.madeFolders.has(file) || (this.files.isFolder(file) && !this.isRemoved(file))) return true;
    return this.writtenBelow(file).next().done !== true;
  }

  /** True where it cannot be told. */
  mayHold({ test, holds }: Condition): boolean {
    if (!this.answers.has(test)) {
      const found = this.isFolder(test.file) ? 'folder' : this.exists(this.files.realPath(test.file)) && 'file';
      const isUnknown = !found && this.files.isPartial;
      this.answers.set(test, isUnknown ? undefined : found && (test.asksFor === 'either' || test.asksFor === found));
    }
    return this.answers.get(test) !== !holds;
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
    for (const fragment of fragments) earlier?.push(fragment);
    if (earlier) this.fragments.set(real, earlier);
  }

  append(file: string, content: Content): void {
    const [real, added] = [this.files.realPath(file), once(content)];
    const pieces = this.appended.get(real) ?? [this.exists(file) ? this.read(file) : EMPTY];
    const count = pieces.push(added);
    this.edit(file, () => joined(pieces.slice(0, count))(), [{ before: EMPTY, after: added }]);
    this.appended.set(real, pieces);
  }

  /** Deleting a link spares its target. */
  delete(file: string): void {
    if (this.isRemoved(file) && !this.exists(file)) return;
    this.expect(file);
    this.note(file, this.entryPath(file), null);
  }

  makeFolder(folder: string): void {
    const isMissing = (each: string) => each === folder || (!this.files.isPartial && !this.isFolder(each));
    for (const each of ancestors(folder).filter(isMissing)) this.madeFolders.add(each);
  }

  /** Its files are deleted apart, as far as they were listed. */
  removeFolder(folder: string): void {
    for (const made of this.madeFolders) if (isInside(folder, made)) this.madeFolders.delete(made);
    if (this.files.kindOf(folder) === 'folder') this.removedFolders.push(folder);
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
      const matches = [...new Set([...found.filter((each) => this.exists(each)), ...this.newMatches(word.glob, cwd)])];
      matches.sort();
      return matches.length > 0 || this.files.isPartial ? matches : [file];
    });
    return (await Promise.all(expanded)).flat();
  }

  /** A file itself, or a folder's files that are watched there or at `destination`. Removing `node_modules` must not mean listing it. */
  async filesIn(target: string, destination = target): Promise<string[]> {
    if (!this.isPlainFolder(target)) return [target];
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
    const all = new Set([...(await Promise.all(found)).flat(), ...this.writtenBelow(real)]);
    return [...all].filter((file) => this.exists(file));
  }

  /** And not a link to one. */
  isPlainFolder(file: string): boolean {
    return (this.files.kindOf(file) !== 'file' || this.madeFolders.has(file)) && this.isFolder(file);
  }

  private isRemoved(file: string): boolean {
    return this.removedFolders.some((folder) => file === folder || file.startsWith(folder + path.sep));
  }

  private *writtenBelow(folder: string): Generator<string> {
    if (!this.parents.has(folder)) return;
    for (const [file, content] of this.pending) if (content && file.startsWith(folder + path.sep)) yield file;
  }

  /** What the script itself has made, and a glob names. */
  private newMatches(glob: string, cwd: string | undefined): string[] {
    if (this.pending.size + this.madeFolders.size === 0) return [];
    const { base, glob: rest } = picomatch.scan(glob, { unescape: true });
    if (!rest || (cwd === undefined && !path.isAbsolute(base))) return [];
    const [folder, matches] = [path.resolve(cwd ?? '', base), picomatch(rest, { noglobstar: true })];
    return [...this.pending.keys(), ...this.parents, ...this.madeFolders].filter(
      (file) =>
        file.startsWith(folder + path.sep) &&
        matches(relativePath(folder, file)) &&
        (this.exists(file) || this.isFolder(file)),
    );
  }

  private note(name: string, real: string, content: Content | null): void {
    this.pending.set(real, content);
    this.fragments.delete(real);
    this.appended.delete(real);
    for (let up = path.dirname(real); !this.parents.has(up); up = path.dirname(up)) this.parents.add(up);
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
    const length = texts.reduce((sum, text) => sum + (text?.length ?? Infinity), 0);
    return length > MAX_JUDGED_BYTES ? undefined : texts.join('');
  };
}
