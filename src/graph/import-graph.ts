import { type Language, languageOf } from '../syntax/parse';
import { hasImportReader, type Import, readImports } from './read-imports';
import { goResolver } from './resolve-go';
import { javascriptResolver } from './resolve-javascript';
import { pythonResolver } from './resolve-python';
import type { Resolver } from './resolver';
import { isInProject, type Sources, SourceTree, type Target } from './source-tree';

export interface Dependency extends Import {
  readonly target: Target;
}

/** Which of a project's files import which. A file is parsed only when it is asked about. */
export class ImportGraph {
  readonly tree: SourceTree;
  private readonly resolvers: Partial<Record<Language, Resolver>>;

  constructor(sources: Sources) {
    const tree = (this.tree = new SourceTree(sources));
    this.resolvers = { javascript: javascriptResolver(tree), python: pythonResolver(tree), go: goResolver(tree) };
  }

  /** A file's imports of the project's own files. */
  async dependenciesOf(file: string): Promise<Dependency[]> {
    if (!hasImportReader(file)) return [];
    const dependencies: Dependency[] = [];
    for (const imported of await readImports(file, this.tree.read(file) ?? '')) {
      const target = await this.targetOf(file, imported);
      if (target) dependencies.push({ ...imported, target });
    }
    return dependencies;
  }

  /** Undefined for what is not the project's own. */
  async targetOf(file: string, imported: Import): Promise<Target | undefined> {
    const language = languageOf(file);
    const target = language && (await this.resolvers[language]?.(file, imported));
    return target?.files.every(isOwnFile) ? target : undefined;
  }
}

function isOwnFile(file: string): boolean {
  return isInProject(file) && !file.split('/').includes('node_modules');
}
