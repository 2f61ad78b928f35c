// The files as one past call found them: what its session had written or seen, over the commit that was checked out.
import path from 'node:path';
import picomatch from 'picomatch';
import { type Content, UNKNOWN } from '../effects/effects';
import type { Files } from '../effects/files';
import { isInside, relativePath } from '../project/paths';
import type { Entry } from './committed';
import type { Past } from './past';
import type { Worktrees } from './worktrees';

interface Note {
  /** The first call for which it holds. */
  readonly from: number;
  readonly at: number;
  /** Null for a file that is gone, and undefined for one that is as the commit has it. */
  readonly content: Content | null | undefined;
}

/** What a session's calls have shown of its files, by absolute path. It only grows, so earlier calls keep their view. */
export class SessionFiles {
  readonly notes = new Map<string, Note[]>();
  /** The first call at which each file or folder is known to have been there, whether git tracked it or not. */
  readonly seen = new Map<string, number>();
  readonly folders = new Set<string>();

  note(file: string, note: Note): void {
    const notes = this.notes.get(file);
    if (notes) notes.push(note);
    else this.notes.set(file, [note]);
    if (!note.content) return;
    for (let folder = path.dirname(file); !this.folders.has(folder); folder = path.dirname(folder))
      this.folders.add(folder);
  }
}

export class PastFiles implements Files {
  readonly isPartial = true;
  readonly mayRunFilters: boolean;

  constructor(
    private readonly past: Past,
    private readonly worktrees: Worktrees,
    private readonly session: SessionFiles,
    private readonly call: number,
    private readonly at: number,
  ) {
    this.mayRunFilters = past.project.trusted;
  }

  kindOf(given: string): 'file' | 'folder' | undefined {
    const file = this.realPath(given);
    const noted = this.noted(file);
    if (noted !== undefined) return noted ? 'file' : undefined;
    const entry = this.entry(file);
    if (entry?.isFolder ?? this.session.folders.has(file)) return 'folder';
    return entry || (this.session.seen.get(file) ?? Infinity) <= this.call ? 'file' : undefined;
  }

  isFolder(file: string): boolean {
    return this.kindOf(file) === 'folder';
  }

  realPath(file: string): string {
    return this.worktrees.realPath(file);
  }

  text(given: string): Content {
    const file = this.realPath(given);
    return () => {
      const noted = this.noted(file);
      return noted === undefined ? this.past.committed.text(this.entry(file)) : (noted ?? UNKNOWN)();
    };
  }

  /** Whether the text comes from a commit that may have been made only later. */
  isGuessed(file: string, isUndated = false): boolean {
    const place = this.worktrees.locate(file);
    if (place && !isUndated && !this.worktrees.headAt(place.root, this.at).isGuess) return false;
    return !this.session.notes.get(file)?.findLast(({ from }) => from <= this.call)?.content;
  }

  matching(glob: string, cwd: string | undefined): string[] {
    const { base, glob: rest } = picomatch.scan(glob, { unescape: true });
    if (!rest || (cwd === undefined && !path.isAbsolute(base))) return [];
    const [folder, pattern] = [path.resolve(cwd ?? '', base), rest.replace(/\/$/, '')];
    const matches = picomatch(pattern, { noglobstar: true });
    const found = this.below(folder, pattern.split('/').length);
    return found.filter((file) => matches(relativePath(folder, file)));
  }

  below(given: string, depth = Infinity): string[] {
    const folder = this.realPath(given);
    const written = [...this.session.notes.keys()]
      .filter((file) => isInside(folder, file))
      .map((file) => relativePath(folder, file).split('/').slice(0, depth).join('/'));
    const names = new Set([...this.past.committed.list(this.entry(folder), depth), ...written]);
    const files = [...names].map((name) => path.join(given, name));
    return written.length > 0 ? files.filter((file) => this.kindOf(file)) : files;
  }

  /** A commit or a checkout that has changed the file since is the later word. */
  private noted(file: string): Content | null | undefined {
    const note = this.session.notes.get(file)?.findLast(({ from }) => from <= this.call);
    const place = note && this.worktrees.locate(file);
    if (!note || !place) return note?.content;
    const [then, now] = [note.at, this.at].map((at) => this.worktrees.headAt(place.root, at).commit);
    const { committed } = this.past;
    const isCurrent = then === now || committed.entry(then, place.name)?.id === committed.entry(now, place.name)?.id;
    return isCurrent ? note.content : undefined;
  }

  /** In the commit that was checked out. */
  entry(file: string): Entry | undefined {
    const place = this.worktrees.locate(file);
    return place && this.past.committed.entry(this.worktrees.headAt(place.root, this.at).commit, place.name);
  }
}
