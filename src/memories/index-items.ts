// Tells the items of an index that point at a memory from the lines that say something and only mention one.
import { orNothing } from '../project/or-nothing';

/** A link, or a file's name in code or on its own. */
const REFERENCE =
  /\[(?:\\.|[^[\]\\])*\]\((?:<([^>]+)>|([^()#]+?))(?:#[^()]*|\s"[^"]*")?\)|`([^`]+\.md)`|\[\[([^[\]]+)\]\]|(?<![^\s(*|])([^\s()[\]`*|]+\.md)\b(?!\])/g;
const MARKER = /^\s*(?:[-*+]|\d+[.)])\s+(?:\[[ x]\]\s+)?/i;
const FENCE = /^\s*(?:```|~~~)/;
/** What follows a file's name is a description of it, and not the rest of a sentence. */
const SET_OFF = /^[*_]*\s*(?:[-–—:,(|→]|\.?$)/;

/** Lines of an index, from 0. `to` is the first that is no longer part of it. */
export interface Item {
  readonly from: number;
  readonly to: number;
}

/** The items that open with the file, or with its title and then the file, each with the lines that continue it. */
export function pointersIn(lines: readonly string[], title: string, isOwn: (target: string) => boolean): Item[] {
  const items: Item[] = [];
  let [isInCode, isInItem] = [false, false];
  for (const [from, line] of lines.entries()) {
    if (FENCE.test(line)) isInCode = !isInCode;
    const continues: boolean = isInItem && !MARKER.test(line) && indentOf(line) > 0;
    isInItem = continues || MARKER.test(line);
    if (isInCode || continues || from < (items.at(-1)?.to ?? 0)) continue;
    const target = pointedAt(line, title);
    if (target !== undefined && isOwn(target)) items.push({ from, to: endOf(lines, from, isOwn) });
  }
  return items;
}

export function targetsIn(line: string): string[] {
  return referencesIn(line).map(({ target }) => target);
}

export function indentOf(line: string): number {
  return /^[ \t]*/.exec(line)?.[0].replaceAll('\t', '    ').length ?? 0;
}

function pointedAt(line: string, title = ''): string | undefined {
  const text = line.replace(MARKER, '').trim();
  const [first] = referencesIn(text);
  if (!first || text.startsWith('#')) return undefined;
  const label = wordsOf(text.slice(0, first.from));
  const isLabelled = ['', wordsOf(title)].includes(label.replace(/(?:^| )see$/, ''));
  return isLabelled && (/\bsee$/.test(label) || SET_OFF.test(text.slice(first.to))) ? first.target : undefined;
}

/** A nested pointer to another memory is that memory's. */
function endOf(lines: readonly string[], from: number, isOwn: (target: string) => boolean): number {
  const depth = indentOf(lines[from] ?? '');
  let to = from + 1;
  for (let at = to; at < lines.length; at++) {
    const line = lines[at] ?? '';
    if (!line.trim()) continue;
    const nested = MARKER.test(line) ? pointedAt(line) : undefined;
    if (indentOf(line) <= depth || (nested !== undefined && !isOwn(nested))) break;
    to = at + 1;
  }
  return to;
}

function referencesIn(text: string): { target: string; from: number; to: number }[] {
  return [...text.matchAll(REFERENCE)].flatMap((match) => {
    const [whole, bracketed, link, code, wiki, bare] = match;
    const name = bracketed ?? link ?? code ?? bare ?? `${wiki?.replace(/\.md$/, '')}.md`;
    if (!name.endsWith('.md') || name.includes('://')) return [];
    return { target: orNothing(() => decodeURI(name)) ?? name, from: match.index, to: match.index + whole.length };
  });
}

function wordsOf(text: string): string {
  return (text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join(' ');
}
