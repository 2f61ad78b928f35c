import path from 'node:path';
import type { Options } from 'fast-glob';
import { entryAt, isFolder } from '../project/file-kind';
import { isInside, realPath } from '../project/paths';
import { resolveWord } from '../shell/commands';
import type { ShellWord } from '../shell/words';

/** Answers what a command's words mean on the disk as it is now. */
export class Disk {
  constructor(private readonly watched: readonly string[]) {}

  /** The paths that the shell would hand to the program for these words. */
  async expand(words: readonly ShellWord[], cwd: string | undefined): Promise<string[]> {
    const expanded = words.map(async (word) => {
      const file = resolveWord(word, cwd);
      if (file === undefined) return [];
      const matches =
        word.glob === undefined ? [] : await search(word.glob, { cwd, globstar: false, onlyFiles: false });
      return matches.length > 0 ? matches : [file];
    });
    return (await Promise.all(expanded)).flat();
  }

  /** A file itself, or the watched files in a folder. Removing `node_modules` must not mean listing it. */
  async filesIn(target: string): Promise<string[]> {
    if (!entryAt(target)?.isDirectory()) return [target];
    const real = realPath(target);
    const starts = this.watched.flatMap((watched) => {
      if (isInside(real, watched)) return [path.join(target, path.relative(real, watched))];
      return isInside(watched, real) && !path.relative(watched, real).includes('node_modules') ? [target] : [];
    });
    const found = [...new Set(starts)].map(async (start) => {
      if (!isFolder(start)) return entryAt(start) ? [start] : [];
      const ignore = ['**/{node_modules,.git}/**'];
      return search('**', { cwd: start, dot: true, followSymbolicLinks: false, ignore });
    });
    return [...new Set((await Promise.all(found)).flat())];
  }
}

/** Loaded late: most commands name no glob and no folder. */
async function search(pattern: string, options: Options): Promise<string[]> {
  const { default: glob } = await import('fast-glob');
  const found = glob.sync(pattern, { ...options, absolute: true, suppressErrors: true });
  return found.map((file) => path.normalize(file));
}
