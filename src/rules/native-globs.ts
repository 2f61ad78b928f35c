import path from 'node:path';
import glob from 'fast-glob';
import { isFile, isFolder } from '../project/file-kind';
import { tidyGlob } from '../project/globs';

const MOST_CHOICES = 256;

/**
 * Our patterns as globs that the agents read alike. To us a folder's name covers what is in it, and to them it need not.
 * Braces are multiplied out, since some split a list at every comma. Exceptions are left out.
 */
export function nativeGlobs(root: string, patterns: readonly string[]): string[] {
  const globs = patterns
    .filter((pattern) => !pattern.startsWith('!'))
    .map(tidyGlob)
    .flatMap((pattern) =>
      isWorthMultiplying(pattern) ? glob.generateTasks(pattern).flatMap((task) => task.positive) : pattern,
    )
    .flatMap((pattern) => {
      const named = path.join(root, pattern.replace(/\\(.)/g, '$1'));
      if (isFolder(named)) return `${pattern}/**`;
      return isFile(named) || /\*\*$|[^/]\.[^/]+$|\.[^/]*\*$/.test(pattern) ? pattern : [pattern, `${pattern}/**`];
    });
  return [...new Set(globs)].sort();
}

/** Where a rule is loaded. A character that matchers differ on becomes `?`, as a little too often does no harm. */
export function scopeOf(root: string, patterns: readonly string[]): string[] {
  const globs = nativeGlobs(root, patterns)
    .map((each) => each.replace(/[^/]*(?<!\\)\{.*\}.*/s, '**'))
    // Some readers end the front matter at any "---".
    .map((each) => each.replace(/\\.|[[\](){},"'#:|\p{Cc}\p{Zl}\p{Zp}]|(?<=--)-/gsu, '?'));
  return globs.some((each) => /^\*\*(?:\/\*+)*$/.test(each)) ? [] : [...new Set(globs)];
}

/** Each further pair of braces multiplies the count, and a range may be of any length. */
function isWorthMultiplying(pattern: string): boolean {
  const counts = pattern
    .split('{')
    .slice(1)
    .map((choices) => (/^\w+\.\.\w/.test(choices) ? Infinity : choices.split(',').length));
  return counts.length > 0 && counts.reduce((all, count) => all * count) <= MOST_CHOICES;
}
