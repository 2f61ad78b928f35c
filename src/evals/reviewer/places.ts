// The places that a patch changes, and those that a finding names.
import { posix } from 'node:path';
import { parsePatch } from 'diff';

export type Lines = readonly [first: number, last: number];

/** By path, in the numbering after the change. A file without lines, such as a deleted one, counts as a whole. */
export type Changed = ReadonlyMap<string, readonly Lines[]>;

const RANGE = String.raw`L?(\d{1,7})(?: ?(?:[-–]|\.\.|to) ?L?(\d{1,7}))?`;
const RIGHT_AFTER = new RegExp(String.raw`^(?:[\x60*"']{0,3}(?:: ?|#| ?\| ?|,line=)|\()${RANGE}`);
const ELSEWHERE = new RegExp(String.raw`(?:\blines?\b[ :*~#\x60]{0,6}|\b(?=L\d))${RANGE}`, 'gi');
const PATH_CHARACTER = /[\p{L}\p{N}_./@-]/u;

export const ANY_LINE = /\w\.[a-z]\w{0,7}[`*]{0,3}(?::\d|#L\d|\(\d+[,)]|,? \(?(?:(?:at|on) )?lines? \d)/i;
export const ANY_PATH = /\w\/[\w.-]{0,100}\w\.[a-z]\w{0,7}\b/i;

export function changedBy(diff: string): Changed {
  return new Map(
    parsePatch(diff).flatMap(({ oldFileName, newFileName, hunks }) => {
      const isDeleted = newFileName === '/dev/null';
      const name = (isDeleted ? oldFileName : newFileName)?.replace(/^[ab]\//, '');
      const lines = hunks.flatMap(({ newStart, lines: rows }) => {
        let line = newStart;
        return rows.flatMap((row): Lines[] => {
          const here = /^[ +]/.test(row) ? line++ : line;
          return /^[+-]/.test(row) ? [[here, here]] : [];
        });
      });
      return name ? [[name, isDeleted ? [] : lines] as const] : [];
    }),
  );
}

/** The lines that a text names in a file, which it may give by the end of its path. Undefined where it names no such file. */
export function linesNamed(said: string, file: string): Lines[] | undefined {
  const text = said.replaceAll('\\', '/');
  const name = posix.basename(file);
  const rests: string[] = [];
  for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + name.length)) {
    const end = at + name.length;
    const rest = text.slice(end, end + 40);
    if (!/^(?:[\w-]|[./]\w)/.test(rest) && endsInPath(text.slice(Math.max(0, end - 300 - file.length), end), file))
      rests.push(rest);
  }
  if (rests.length === 0) return undefined;
  const direct = rests.map((rest) => RIGHT_AFTER.exec(rest)).filter((match) => match !== null);
  return (direct.length > 0 ? direct : [...text.matchAll(ELSEWHERE)]).map(([, first, last = first]) => [
    Number(first),
    Math.max(Number(first), Number(last)),
  ]);
}

function endsInPath(text: string, file: string): boolean {
  const parts = file.split('/');
  return parts.some((_, skipped) => {
    const tail = parts.slice(skipped).join('/');
    if (!text.endsWith(tail)) return false;
    const before = text.slice(0, -tail.length).replace(/(?<![\w.])\.\/$/, '');
    // The whole path may follow the copy's own folder, or a diff's "b/".
    if (before.endsWith('/')) return skipped === 0 && /(?:^|[\s"'`([:])(?:[ab]|\/.*)\/$/.test(before);
    return !PATH_CHARACTER.test(before.slice(-1)) || /[^\p{ASCII}]$/u.test(before);
  });
}
