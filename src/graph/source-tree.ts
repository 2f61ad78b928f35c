import { posix } from 'node:path';
import { groupBy } from '../project/group-by';
import { foldersAbove } from '../project/paths';
import { remembered } from '../project/remembered';

/** A project's files at one moment, by their paths from the root. */
export interface Sources {
  readonly read: (file: string) => string | undefined;
  /** For sources that know it without reading the file. */
  readonly has?: (file: string) => boolean;
  /** May be slow, so it is asked only for what reading single files cannot tell. */
  readonly files: () => Promise<readonly string[]>;
}

/** What an import leads to. */
export interface Target {
  /** One file, the files of a Go package, or each place where a missing file would be found. */
  readonly files: readonly string[];
  readonly exists: boolean;
}

/** Sources that remember their answers, since most imports of a project ask the same questions. */
export class SourceTree {
  constructor(private readonly sources: Sources) {}

  readonly read = remembered((file) => (isInProject(file) ? this.sources.read(file) : undefined));

  readonly has = (file: string): boolean => this.sources.has?.(file) ?? this.read(file) !== undefined;

  private names: Promise<Map<string, string[]>> | undefined;
  private folders: Promise<Map<string, string[]>> | undefined;

  /** The files of that name, in any folder. */
  async named(name: string): Promise<readonly string[]> {
    this.names ??= this.sources.files().then((files) => groupBy(files, (file) => posix.basename(file)));
    return (await this.names).get(name) ?? [];
  }

  /** The files right in a folder. Undefined where no file lies in it or below it. */
  async filesIn(folder: string): Promise<readonly string[] | undefined> {
    this.folders ??= this.sources.files().then(byFolder);
    return (await this.folders).get(folder);
  }

  firstOf(candidates: readonly string[]): Target | undefined {
    const file = candidates.find(this.has);
    return file === undefined ? undefined : { files: [file], exists: true };
  }
}

function byFolder(files: readonly string[]): Map<string, string[]> {
  const folders = groupBy(files, (file) => posix.dirname(file));
  for (const above of [...folders.keys()].flatMap(foldersAbove)) if (!folders.has(above)) folders.set(above, []);
  return folders;
}

export function isInProject(file: string): boolean {
  return !/^(?:\/|\.\.(?:\/|$))/.test(file);
}
