import { existsSync } from 'node:fs';
import path from 'node:path';
import { pathMatcher } from '../project/globs';
import { isInside, relativePath } from '../project/paths';
import { quoteForShell } from '../shell/quote';
import type { Check } from './schema';
import { withFiles } from './with-files';

/** A shell takes a command as one argument, and the system limits an argument's length. */
const MAX_LIST_BYTES = process.platform === 'win32' ? 6000 : 60_000;

export function takesFiles(check: Pick<Check, 'run'>): boolean {
  return check.run.includes('{files}');
}

/** Those of the files, from the root, whose change sets the check off. */
export function matchingFiles(check: Check, files: readonly string[]): string[] {
  const matches = check.files?.length ? pathMatcher(check.files) : () => true;
  return files.filter((file) => matches(file) && isInside(check.cwd ?? '.', file));
}

/** The command lines that cover the files: none where all were deleted, several where they do not fit in one. */
export function commandLines(root: string, check: Check, files: readonly string[]): string[] {
  if (!takesFiles(check)) return [check.run];
  const lists: string[] = [];
  let room = 0;
  for (const file of files.filter((each) => existsSync(path.join(root, each)))) {
    const word = fileWord(check, file);
    const size = Buffer.byteLength(word) + 1;
    lists.push(size > room ? word : `${lists.pop() ?? ''} ${word}`);
    room = (size > room ? MAX_LIST_BYTES : room) - size;
  }
  return lists.map((list) => withFiles(check.run, list));
}

/** A file from the root, as one word of a command that runs in the check's folder. */
export function fileWord(check: Check, file: string): string {
  const name = relativePath(check.cwd ?? '.', file) || '.';
  // Tools take the one for a flag, and some the other for a file of flags.
  return quoteForShell(/^[-@]/.test(name) ? `./${name}` : name);
}
