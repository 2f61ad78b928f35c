import path from 'node:path';
import picomatch from 'picomatch';
import type { ShellCommand } from '../shell/commands';
import { isFlag } from '../shell/options';
import { literal } from '../shell/words';
import type { Disk } from './disk';

/** The files that a `find` would delete. Any test but a name or `-type f` makes that unknowable, and gives none. */
export async function deletedByFind({ args, cwd }: ShellCommand, disk: Disk): Promise<string[]> {
  const values = args.map((word) => word.value);
  const action = values.findIndex(
    (word, index) => word === '-delete' || (word === '-exec' && values[index + 1] === 'rm'),
  );
  if (action < 0) return [];
  const firstTest = values.findIndex((word) => isFlag(word) || word === '(' || word === '!');
  const tests: ((name: string) => boolean)[] = [];
  for (let index = firstTest; index < action; index += 2) {
    const [test, value = ''] = values.slice(index);
    if ((test === '-name' || test === '-iname') && value)
      tests.push(picomatch(value, { dot: true, nocase: test === '-iname' }));
    else if (test !== '-type' || value !== 'f') return [];
  }
  const starts = await disk.expand(firstTest > 0 ? args.slice(0, firstTest) : [literal('.')], cwd);
  const files = await Promise.all(starts.map((start) => disk.filesIn(start)));
  return files.flat().filter((file) => tests.every((test) => test(path.basename(file))));
}
