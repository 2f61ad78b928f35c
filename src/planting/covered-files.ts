import { posix } from 'node:path';
import { ImportGraph } from '../graph/import-graph';
import type { Sources } from '../graph/source-tree';
import { isTestCode, isTestFile, stemOf } from '../guards/keep-tests/test-paths';
import { pathMatcher } from '../project/globs';
import { languageOf } from '../syntax/parse';
import type { Aim } from './aims';

const NOT_WRITTEN_HERE =
  /(?:^|\/)(?:node_modules|vendor|third_party|testdata|(?:__)?fixtures(?:__)?|dist|generated|migrations)\/|\.(?:d\.[cm]?ts|min\.js|pyi)$/;
const ON_THE_SIDE =
  /(?:^|\/)(?:\.|(?:scripts?|tools?|examples?|docs?|bench\w*)\/|(?:setup|noxfile|manage|__init__|__main__)\.py$|build\.rs$|\w+-info\.java$)|\.config\.\w+$/;
const SOURCE_FOLDER = /(?:^|\/)(?:src|lib|app|pkg|internal)\//;
const FILES_FOLLOWED = 150;

/** The project's code, with what every tool is likeliest to cover first. */
export function codeAmong(files: readonly string[]): string[] {
  return files
    .filter((file) => languageOf(file) && !NOT_WRITTEN_HERE.test(file))
    .sort()
    .map((file) => ({ file, distance: distanceOf(file) }))
    .sort((a, b) => a.distance - b.distance)
    .map(({ file }) => file);
}

/** A tool is not blamed for leaving out tests or scripts, where it has sources to cover. */
export function likeliest(code: readonly string[]): string[] {
  return code.filter((file) => distanceOf(file) === distanceOf(code[0] ?? ''));
}

function distanceOf(file: string): number {
  const signs = [ON_THE_SIDE.test(file), isTestCode(file), !SOURCE_FOLDER.test(file), /\.[cm]?jsx?$/.test(file)];
  return signs.reduce((sum, sign) => 2 * sum + Number(sign), 0);
}

export function inLanguage({ language }: Aim, files: readonly string[]): string[] {
  return files.filter((file) => !language || languageOf(file) === language);
}

/** The files that the tool's arguments name. */
export function namedBy({ paths }: Aim, files: readonly string[]): string[] {
  return paths.length > 0 ? files.filter(pathMatcher(paths)) : [];
}

/** The code that tests, or a check's own script, may reach, the nearest first; the rest; and the words that they use. */
export async function reachedCode(aim: Aim, code: readonly string[], sources: Sources) {
  const named = namedBy(aim, code);
  const isStart = (file: string) => isTestFile(file) && languageOf(file) !== 'rust';
  const scripts = aim.isByName ? named.filter((file) => aim.paths.includes(file)) : [];
  const starts = [named.filter(isStart), scripts, code.filter(isStart)].find((files) => files.length > 0) ?? [];

  const graph = new ImportGraph(sources);
  const reached = new Set(starts.slice(0, FILES_FOLLOWED / 3));
  const words = new Set([...reached].flatMap((file) => sources.read(file)?.match(/\w+/g) ?? []));
  for (const file of reached) {
    if (reached.size > FILES_FOLLOWED) break;
    for (const { target } of await graph.dependenciesOf(file)) for (const each of target.files) reached.add(each);
  }
  // Go, Java and Rust test a package from within, without importing it.
  const [stems, folders] = [new Set(starts.map(stemOf)), new Set(starts.map((file) => posix.dirname(file)))];
  const near = [
    ...code.filter((file) => stems.has(stemOf(file))),
    ...code.filter((file) => folders.has(posix.dirname(file)) || (file.endsWith('.rs') && holdsTests(file, sources))),
  ];
  const own = new Set(code.filter((file) => !isTestCode(file) && !scripts.includes(file)));
  const files = [...new Set([...reached, ...near])].filter((file) => own.has(file));
  return { files, others: [...own], words };
}

function holdsTests(file: string, { read }: Sources): boolean {
  return read(file)?.includes('#[test]') ?? false;
}
