import path from 'node:path';
import picomatch from 'picomatch';
import { isInside, relativePath } from '../project/paths';
import { resolveWord, type ShellCommand } from '../shell/commands';
import { isFlag } from '../shell/options';
import { literal } from '../shell/words';
import type { Disk } from './disk';

interface Entry {
  /** As find would print it. */
  readonly shown: string;
  readonly depth: number;
  readonly isFolder: boolean;
}

type Test = (entry: Entry) => boolean;

const matches = (pattern: string, nocase: boolean) =>
  picomatch.makeRe(pattern.replaceAll('/', '\u0001').replace(/^!/, '\\!'), { dot: true, nocase, nobrace: true });
const named =
  (part: (shown: string) => string, nocase = false) =>
  (pattern: string): Test => {
    // To find, a slash is a character like any other.
    const regex = matches(pattern, nocase);
    return ({ shown }) => regex.test(part(shown).replaceAll('/', '\u0001'));
  };

const baseName = (shown: string) => path.basename(shown);

const TESTS = new Map<string, (value: string) => Test>([
  ['-name', named(baseName)],
  ['-iname', named(baseName, true)],
  ['-path', named(String)],
  [
    '-type',
    (type) =>
      ({ isFolder }) =>
        type === (isFolder ? 'd' : 'f'),
  ],
  [
    '-maxdepth',
    (limit) =>
      ({ depth }) =>
        depth <= Number(limit),
  ],
  [
    '-mindepth',
    (limit) =>
      ({ depth }) =>
        depth >= Number(limit),
  ],
]);

/** The files that a `find` would delete. */
export function deletedByFind(command: ShellCommand, disk: Disk): Promise<string[]> {
  const words = command.args.map((word) => word.value);
  const action = words.findIndex(
    (word, index) => word === '-delete' || (word === '-exec' && words[index + 1] === 'rm'),
  );
  if (action < 0) return Promise.resolve([]);
  const takesFolders = words[action] === '-exec' && /^-\w*r|^--recursive/i.test(words[action + 2] ?? '');
  return foundBy({ ...command, args: command.args.slice(0, action) }, disk, takesFolders);
}

/** The files that it names, or with `takesFolders` holds in a folder that it names. A test that is not known gives none. */
export async function foundBy({ args, cwd }: ShellCommand, disk: Disk, takesFolders: boolean): Promise<string[]> {
  const firstTest = args.findIndex(({ value }) => isFlag(value) || value === '(' || value === '!');
  const [starts, words] = firstTest < 0 ? [args, []] : [args.slice(0, firstTest), args.slice(firstTest)];
  const tests: Test[] = [];
  const remaining = words.map(({ value }) => value).filter((word) => !/^-(?:print0?|depth)$/.test(word));
  while (remaining.length > 0) {
    const isNegated = /^(?:!|-not)$/.test(remaining[0] ?? '') && remaining.shift() !== undefined;
    const [name = '', value] = remaining.splice(0, 2);
    const test = value ? TESTS.get(name)?.(value) : undefined;
    if (!test || words.some(({ known }) => !known)) return [];
    tests.push((entry) => test(entry) !== isNegated);
  }

  const found = (starts.length > 0 ? starts : [literal('.')]).map(async (word) => {
    const folders = await disk.expand([word], cwd);
    const lists = folders.map(async (start) => {
      const top = start === resolveWord(word, cwd) ? word.value.replace(/\/$/, '') : relativePath(cwd ?? '', start);
      return (await disk.filesIn(start)).filter((file) => {
        const parts = file === start || !isInside(start, file) ? [] : relativePath(start, file).split('/');
        const at = (depth: number) => ({
          shown: [top, ...parts.slice(0, depth)].join('/'),
          depth,
          isFolder: depth < parts.length,
        });
        const entries = takesFolders ? [at(0), ...parts.map((_part, index) => at(index + 1))] : [at(parts.length)];
        return entries.some((entry) => tests.every((test) => test(entry)));
      });
    });
    return (await Promise.all(lists)).flat();
  });
  return (await Promise.all(found)).flat();
}
