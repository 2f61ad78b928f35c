import { posix } from 'node:path';
import { ImportGraph } from '../graph/import-graph';
import { moduleNameIn } from '../graph/resolve-go';
import type { Sources } from '../graph/source-tree';
import { layerFinder, type Layers } from '../guards/layers/upward-imports';
import { groupBy } from '../project/group-by';
import { foldersAbove } from '../project/paths';
import { languageOf } from '../syntax/parse';

export type Pair = readonly [importer: string, imported: string];

const FILES_READ = 200;

/** Files of a lower layer, each with one of its language in a higher layer. */
export function upwardPairs(layers: Layers, files: readonly string[]): Pair[] {
  const layerOf = layerFinder(layers);
  const layered = files.filter((file) => layerOf(file) >= 0);
  return [...groupBy(layered, (file) => languageOf(file) ?? '').values()].flatMap((own) => {
    const highest = own.reduce((best, file) => (layerOf(file) > layerOf(best) ? file : best));
    const lower = own.filter((file) => layerOf(file) < layerOf(highest));
    return lower.sort((a, b) => layerOf(a) - layerOf(b)).map((file): Pair => [file, highest]);
  });
}

/** Where the rule is not known: an import that exists, turned round. That makes a cycle, and across folders a wrong direction. */
export async function reversedPairs(sources: Sources, files: readonly string[]): Promise<Pair[]> {
  const [graph, own] = [new ImportGraph(sources), new Set(files)];
  const pairs: Pair[] = [];
  for (const file of files.slice(0, FILES_READ)) {
    for (const { target } of await graph.dependenciesOf(file))
      pairs.push(...target.files.filter((each) => own.has(each)).map((each): Pair => [each, file]));
  }
  const isWithinFolder = ([a, b]: Pair) => Number(posix.dirname(a) === posix.dirname(b));
  return pairs.sort((a, b) => isWithinFolder(a) - isWithinFolder(b));
}

/** The statement by which one file imports another. Undefined in a language whose imports Misslog does not follow. */
export async function importStatement(sources: Sources, [importer, imported]: Pair): Promise<string | undefined> {
  const graph = new ImportGraph(sources);
  for (const [specifier, statement] of spellings(sources, importer, imported)) {
    if ((await graph.targetOf(importer, { specifier, line: 1 }))?.files.includes(imported)) return statement;
  }
  return undefined;
}

function spellings({ read }: Sources, importer: string, imported: string): [specifier: string, statement: string][] {
  switch (languageOf(importer)) {
    case 'javascript': {
      const relative = posix.relative(posix.dirname(importer), imported).replace(/^(?!\.\.\/)/, './');
      const isCommonJs = /\brequire\(/.test(read(importer) ?? '') && !/^(?:im|ex)port\b/m.test(read(importer) ?? '');
      return [relative.replace(/\.([cm]?)tsx?$/, '.$1js'), relative].map((name) => [
        name,
        isCommonJs ? `require(${JSON.stringify(name)});` : `import ${JSON.stringify(name)};`,
      ]);
    }
    case 'python': {
      const parts = imported.replace(/(?:\/__init__)?\.pyi?$/, '').split('/');
      const names = parts.map((_, index) => parts.slice(index).join('.'));
      // A folder named src holds packages, and is none itself.
      const likeliest = [...names.filter((name) => !/(?:^|\.)src\./.test(name)), ...names];
      return likeliest.map((name) => [name, `import ${name}`]);
    }
    case 'go':
      return foldersAbove(imported).flatMap((folder) => {
        const module = moduleNameIn(read(posix.join(folder, 'go.mod')));
        const name = module && posix.join(module, posix.relative(folder, posix.dirname(imported)));
        return name ? [[name, `import _ "${name}"`]] : [];
      });
    default:
      return [];
  }
}
