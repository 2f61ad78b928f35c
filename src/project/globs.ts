import picomatch from 'picomatch';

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
  return picomatch(wanted.length > 0 ? wanted : ['**'], { dot: true, ignore, flags: 's' });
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
