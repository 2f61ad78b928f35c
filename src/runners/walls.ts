import { existsSync } from 'node:fs';
import path from 'node:path';
import type { Walls } from '../agents/formats/headless';
import { isFile } from '../project/file-kind';
import { isInside, realPath } from '../project/paths';
import type { RunFolder } from './run-folder';

/** Adds what every run needs, and keeps it out of the others' folders. */
export function wallsAround(folder: RunFolder, given: Omit<Walls, 'readable'>, program: string): Walls {
  const real = (files: readonly string[]) => [...new Set(files.filter((file) => existsSync(file)).map(realPath))];
  const hidden = real([...given.hidden, folder.parent]);
  // The agent may be one of the project's dependencies, and a command one of its scripts.
  const words = [...program.matchAll(/"([^"]*)"|'([^']*)'|\S+/g)].map(
    ([word, double, single]) => double ?? single ?? word,
  );
  const files = [program, ...words].filter((word) => path.isAbsolute(word) && isFile(word));
  const installed = [...files, ...files.map(realPath)].map(installationOf);
  return {
    writable: real([...given.writable, folder.home, folder.temp]),
    hidden,
    readable: real(installed).filter((file) => hidden.some((each) => isInside(each, file))),
  };
}

function installationOf(program: string): string {
  return /^.*?[/\\]node_modules(?=[/\\])/.exec(program)?.[0] ?? program;
}

export type Rule = readonly [access: keyof Walls, file: string];

/** So that the longest path decides where the last rule does. What lies in a hidden folder need not be hidden again. */
export function rulesOf(walls: Walls): Rule[] {
  const rules = (['hidden', 'readable', 'writable'] as const)
    .flatMap((access) => walls[access].map((file): Rule => [access, file]))
    .sort(([, a], [, b]) => a.length - b.length);
  const around = (index: number, file: string) => rules.slice(0, index).findLast(([, each]) => isInside(each, file));
  return rules.filter(([access, file], index) => around(index, file)?.[0] !== access);
}
