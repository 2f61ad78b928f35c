// The files that a guard is about, as a list of globs with exceptions. No list stands for every file.
import { type Effects, type FileChange, once } from '../effects/effects';
import { globBase, pathMatcher, tidyGlob } from '../project/globs';
import { includesAll } from './kind';

type Globs = readonly string[] | undefined;

const wanted = (globs: Globs = []) => globs.filter((glob) => !glob.startsWith('!'));
const exceptions = (globs: Globs = []) => globs.filter((glob) => glob.startsWith('!'));

const scopes = new WeakMap<readonly string[], (path: string) => boolean>();

export function changesIn(globs: Globs, { changes }: Effects): FileChange[] {
  const own = changes.filter(({ path }) => !path.startsWith('../') && !path.startsWith('.git/'));
  if (!globs || own.length === 0) return own;
  const holds = scopes.get(globs) ?? scopeOf(globs);
  scopes.set(globs, holds);
  return own.filter(({ path }) => holds(path));
}

/** Most calls come nowhere near a guard's files, and compiling its globs is the dearest part of judging them. */
function scopeOf(globs: readonly string[]): (path: string) => boolean {
  const starts = wanted(globs).length > 0 ? wanted(globs).map(plainStartOf) : [''];
  const matcher = once(() => pathMatcher(globs));
  return (path) => starts.some((start) => path.startsWith(start)) && matcher()(path);
}

/** Unlike a glob's base, it may end within a name: `.env` for `.env*`. */
function plainStartOf(glob: string): string {
  return /^(?!\.\/)[\w.-]+(?:\/[\w.-]+)*/.exec(tidyGlob(glob))?.[0] ?? '';
}

export function basesOf(globs: Globs): string[] {
  return wanted(globs).length > 0 ? wanted(globs).map(globBase) : [''];
}

export function isAsWide(next: Globs, accepted: Globs): boolean {
  const coversWanted =
    wanted(next).length === 0 || (wanted(accepted).length > 0 && includesAll(wanted(next), wanted(accepted)));
  return coversWanted && includesAll(exceptions(accepted), exceptions(next));
}

export function inScope(globs: Globs): string {
  return globs ? ` in ${globs.join(', ')}` : '';
}
