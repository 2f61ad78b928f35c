import picomatch from 'picomatch';
import { withDeadline } from './deadline';

/**
 * Matches paths from the root. A folder's name covers what is in it, and `!` makes an exception.
 * Parentheses, pipes and quotes are plain characters: web frameworks put parentheses in folder names.
 */
export function pathMatcher(patterns: readonly string[]): (file: string) => boolean {
  const expand = (pattern: string) => {
    const glob = tidyGlob(pattern).replace(/(?<!\\)[()|"]/g, '\\$&');
    return [glob, `${glob}/**`];
  };
  const wanted = patterns.filter((pattern) => !pattern.startsWith('!')).flatMap(expand);
  const ignore = patterns.filter((pattern) => pattern.startsWith('!')).flatMap((pattern) => expand(pattern.slice(1)));
  const matches = picomatch(wanted.length > 0 ? wanted : ['**'], { dot: true, ignore, flags: 's' });
  const risky = patterns.filter(mayBacktrack);
  if (risky.length === 0) return matches;
  return (file) => withDeadline(`Matching the glob ${risky.join(' or ')}`, () => matches(file));
}

/** Each wildcard and each pair of braces multiplies the ways to try a path. Everyday globs have few, and need no deadline. */
function mayBacktrack(pattern: string): boolean {
  const choicesIn = (text: string) => text.match(/\*+|\{/g)?.length ?? 0;
  return choicesIn(pattern) > 5 || pattern.split('/').some((name) => (name.match(/\*+/g)?.length ?? 0) > 3);
}

/** The fixed leading part of a pattern. Nothing outside it can match. */
export function globBase(pattern: string): string {
  return pattern.startsWith('!') ? '' : picomatch.scan(tidyGlob(pattern), { unescape: true }).base;
}

export function escapeGlob(file: string): string {
  return file.replace(/[*?[\]{}()!\\]/g, '\\$&');
}

/** Splits "a, *.{b,c}" at the commas that are outside braces. */
export function splitGlobList(list: string): string[] {
  let depth = 0;
  const parted = list.replace(/[{},]/g, (char) => {
    if (char !== ',') depth = Math.max(depth + (char === '{' ? 1 : -1), 0);
    return char === ',' && depth === 0 ? '\0' : char;
  });
  return parted
    .split('\0')
    .map((glob) => glob.trim())
    .filter(Boolean);
}

export function tidyGlob(pattern: string): string {
  const glob = pattern
    .trim()
    .replace(/\\(?=\w|\*\*)/g, '/')
    .replace(/^\.?\/|\/$/g, '');
  return glob === '' || glob === '.' ? '**' : glob;
}
