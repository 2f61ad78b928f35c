// Reading a file out of a model's answer. In doubt, there is none.
import { diffArrays } from 'diff';
import { lineEndOf, splitLines } from '../project/lines';
import { withoutThinking } from './runner';

const FENCE = /^ {0,3}(`{3,}(?!.*`)|~{3,})(.*)$/;
const ELISION =
  /^\s*(?:(?:\/\/|#|\/\*|<!--|--)\s*)?[([]?(?:\.{3}|…).*\b(?:rest|unchanged|same|existing|remaining|omitted)\b|^\s*(?:\/\/|#|\/\*|<!--)\s*\(?(?:the )?rest of (?:the )?(?:file|code)\b/i;

/** `why` follows the words "The answer". */
export type WholeFile = { text: string; why?: undefined } | { text?: undefined; why: string };

/** Both texts have LF line ends. */
export function wholeFileIn(answer: string, original: string): WholeFile {
  // The file itself may hold the tag that ends a model's thoughts.
  const said = original.includes('</think') && !/^\s*<think/.test(answer) ? answer : withoutThinking(answer);
  if (!said.trim()) return { why: 'was empty' };
  const lines = said.trim().split(/\r?\n/);
  const start = lines.findIndex((line) => FENCE.test(line));
  const opening = FENCE.exec(lines[start] ?? '')?.[1];
  if (!opening) return { why: 'held no code fence' };
  const end = lines.findLastIndex((line) => fencesIn([line], opening) === ')');
  if (end <= start || fencesIn(lines.slice(end + 1), opening)) return { why: 'ended inside its code fence' };

  const [body, old] = [lines.slice(start + 1, end), original.split('\n')];
  const inner = fencesIn(body, opening);
  // Fences as long as the outer one are the file's own if it had them, or if each opens with a language.
  if (!/^(?:\(\))*$/.test(inner) && inner !== fencesIn(old, opening)) return { why: 'held more than one code block' };
  if (!body.join('').trim()) return { why: 'held an empty code block' };
  const known = new Set(old);
  if (body.some((line) => !known.has(line) && ELISION.test(line))) return { why: 'left a part of the file out' };
  return { text: body.join('\n') };
}

/** Gives `text` the original's byte order mark and last line end. Each line that stays keeps its own end. */
export function savedLike(original: string, text: string): string {
  const old = splitLines(original.replace(/^\uFEFF/, ''));
  const bare = (line: string) => line.replace(/[\r\n]+$/, '');
  const [usual, lines] = [lineEndOf(original), text.replace(/^\uFEFF|\n+$/g, '').split('\n')];
  let [saved, index] = ['', 0];
  for (const { value, added, removed } of diffArrays(old.map(bare), lines))
    for (const line of value) {
      const end = added ? '' : (old[index++] ?? '').slice(line.length);
      if (!removed) saved += line + (end || usual);
    }
  return `${/^\uFEFF/.exec(original)?.[0] ?? ''}${bare(saved)}${original.slice(bare(original).length)}`;
}

/** "(" for each fence with a language and ")" for each without, of those that are at least as long as `opening`. */
function fencesIn(lines: readonly string[], opening: string): string {
  const shapes = lines.map((line) => {
    const [, marks = '', language = ''] = FENCE.exec(line) ?? [];
    return marks.startsWith(opening) ? (language.trim() ? '(' : ')') : '';
  });
  return shapes.join('');
}
