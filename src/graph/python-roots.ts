import { posix } from 'node:path';
import { foldersAbove } from '../project/paths';
import { remembered } from '../project/remembered';
import type { SourceTree } from './source-tree';

const PROJECT_FILES = ['pyproject.toml', 'setup.py', 'setup.cfg', 'requirements.txt', 'manage.py'];

/** The folders that absolute imports may start from. Python's search path is not written down, so they are inferred. */
export class PythonRoots {
  private projects: Promise<string[]> | undefined;

  constructor(private readonly tree: SourceTree) {}

  isPackage(folder: string): boolean {
    return this.tree.has(posix.join(folder, '__init__.py'));
  }

  /**
   * Any folder above the importer that is no package may be a root. It may also be a namespace package, in which
   * `app/redis.py` is not what `import redis` means: so it is no root below `src`, or for a name that is required.
   */
  above(importer: string, name: string): string[] {
    const folders = foldersAbove(importer);
    const isRequired = folders.some((folder) => this.required(folder).has(name.toLowerCase()));
    const mayBeRoot = (folder: string) => !isRequired && !this.isPackage(folder) && !/(?:^|\/)src\//.test(folder);
    return withSourceFolders(folders.filter((folder) => this.isProject(folder) || mayBeRoot(folder)));
  }

  /** The roots of every project in the repository. */
  all(): Promise<string[]> {
    return (this.projects ??= Promise.all(PROJECT_FILES.map((name) => this.tree.named(name))).then((files) =>
      withSourceFolders(files.flat().map((file) => posix.dirname(file))),
    ));
  }

  private readonly isProject = remembered(
    (folder) => folder === '.' || PROJECT_FILES.some((name) => this.tree.has(posix.join(folder, name))),
  );

  /** The names that start a line of requirements.txt, or a line or a requirement of pyproject.toml. */
  private readonly required = remembered((folder) => {
    const texts = ['requirements.txt', 'pyproject.toml'].map((name) => this.tree.read(posix.join(folder, name)) ?? '');
    return new Set(
      texts
        .join('\n')
        .toLowerCase()
        .match(/^\w+|(?<=^ +")\w+(?=",?$)|(?<=")\w+(?= ?[[<>=~])/gm),
    );
  });
}

function withSourceFolders(folders: readonly string[]): string[] {
  return [...new Set(folders.flatMap((folder) => [folder, posix.join(folder, 'src')]))];
}
