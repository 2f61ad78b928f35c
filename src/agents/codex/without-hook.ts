import { parse } from 'smol-toml';
import type { JsonPath } from '../../project/jsonc';
import { cutOut, type Span, withComma } from '../formats/without-hook';

/** Strings and comments are matched too, so that what is inside one is passed over. */
const TOKEN = /"""[^]*?"""|'''[^]*?'''|"(?:\\.|[^"\\\n])*"|'[^'\n]*'|#.*|(?<=^\uFEFF?)[ \t]*\[|[{}]/gm;
/** They belong to the heading below them. */
const TRAILING_COMMENTS = /(?<=\n)(?:[ \t]*#.*\r?\n)+$/;

/** The parser keeps no positions, so each table is tried, with a heading or inline. */
export function withoutTomlMember(text: string, at: JsonPath): string | undefined {
  const [headings, open, inline]: [number[], number[], Span[]] = [[], [], []];
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if (token.trim() === '[') headings.push(index);
    else if (token === '{') open.push(index);
    else if (token === '}') inline.push(...withComma(text, [open.pop() ?? 0, index + 1]));
  }
  // A group has a heading, and its one hook another.
  const tables = headings.flatMap((start, index) =>
    [1, 2].map((count): Span => {
      const table = text.slice(start, headings[index + count]);
      return [start, start + table.replace(TRAILING_COMMENTS, '').length];
    }),
  );
  return cutOut(text, [...tables, ...inline], at, (whole) => parse(whole.replace(/^\uFEFF/, '')));
}
