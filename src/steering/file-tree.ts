import path from 'node:path';
import { entryAt, isFolder } from '../project/file-kind';
import { listFilesWithoutEvals } from '../project/git';
import { escapeGlob, pathMatcher } from '../project/globs';
import { groupBy } from '../project/group-by';
import { displayPath, isInside } from '../project/paths';
import type { Project } from '../project/project';
import { remembered } from '../project/remembered';

/** Long enough for one reading of all the steering, and short enough for an editor that stays open. */
const FRESH_MS = 10_000;
const listings = new WeakMap<Project, { readonly at: number; readonly tree: Promise<FileTree> }>();

export function treeOf(project: Project): Promise<FileTree> {
  const known = listings.get(project);
  if (known && Date.now() - known.at < FRESH_MS) return known.tree;
  const tree = listFilesWithoutEvals(project).then((files) => new FileTree(project.root, files));
  listings.set(project, { at: Date.now(), tree });
  return tree;
}

/** The project's files and folders, by name. */
export class FileTree {
  readonly extensions: ReadonlySet<string>;
  private readonly byName: ReadonlyMap<string, string[]>;

  private readonly matches = remembered((globs) => {
    const isMatch = pathMatcher(globs.split('\0'));
    return this.files.filter((file) => isMatch(file));
  });

  constructor(
    private readonly root: string,
    readonly files: readonly string[],
  ) {
    const folders = new Set<string>();
    for (const file of files) {
      let folder = path.posix.dirname(file);
      for (; folder !== '.' && !folders.has(`${folder}/`); folder = path.posix.dirname(folder))
        folders.add(`${folder}/`);
    }
    this.byName = groupBy([...files, ...folders], (entry) => path.posix.basename(entry));
    this.extensions = new Set(files.map(extensionOf));
  }

  /** No globs stand for every file. */
  matching(globs: readonly string[]): readonly string[] {
    return globs.length > 0 ? this.matches(globs.join('\0')) : this.files;
  }

  /** Every file and folder whose path ends like this. A folder's ends in a slash. */
  endingIn(name: string): string[] {
    const ending = `/${name.replace(/\/$/, '')}`;
    return (this.byName.get(path.posix.basename(name)) ?? []).filter(
      (entry) => `/${entry}`.endsWith(`${ending}/`) || (!name.endsWith('/') && `/${entry}`.endsWith(ending)),
    );
  }

  /** What a name stands for: the entry at that path from a folder or the root, or else each one that ends like it. */
  locate(name: string, folder = ''): string[] {
    const here = (base: string) => {
      const file = path.join(this.root, base, name);
      if (!isInside(this.root, file) || !path.relative(this.root, file) || !entryAt(file)) return undefined;
      return [displayPath(this.root, file).replace(/\/?$/, isFolder(file) ? '/' : '')];
    };
    const below = this.endingIn(name).filter((entry) => folder === '' || entry.startsWith(`${folder}/`));
    return here(folder) ?? (folder !== '' && below.length > 0 ? below : (here('') ?? below));
  }
}

export function extensionOf(file: string): string {
  return path.posix.extname(file).slice(1);
}

export function globFor(entry: string): string {
  return escapeGlob(entry).replace(/\/$/, '/**');
}
