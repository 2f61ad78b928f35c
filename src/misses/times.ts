// The Times cell, as people write it: `2`, `1 time`, `5 of 8`, `twice`, `8回中5回`, `1 (costly)`.
import { saysNothing } from './cell-text';

const WORDS = ['zero', 'once|one', 'twice|two', 'thrice|three', 'four', 'five', 'six', 'seven', 'eight', 'nine', 'ten'];
const NUMBER = new RegExp(`[0-9０-９]+(?:,\\d{3})*(?:(?:\\.\\d+)? ?[%％])?|\\b(?:${WORDS.join('|')})\\b`, 'gi');
const COSTLY = /(?<!not )\bcostly\b/i;

interface Figure {
  readonly value: number;
  readonly start: number;
  readonly end: number;
}

export function readTimes(cell: string): { count: number | undefined; costly: boolean } {
  return { count: figuresIn(cell).count?.value, costly: COSTLY.test(cell) };
}

/** Changes the count, and keeps the person's way of writing it. */
export function writeTimes(cell: string, count: number, costly: boolean): string {
  const figures = figuresIn(cell);
  const changed = [figures.count, figures.outOf && figures.outOf.value < count ? figures.outOf : undefined]
    .filter((figure) => figure !== undefined)
    .sort((a, b) => b.start - a.start)
    .reduce((text, { start, end }) => `${text.slice(0, start)}${count}${text.slice(end)}`, cell);
  const note = saysNothing(cell) ? '' : ` (${cell})`;
  const text = figures.count ? changed.replace(/(\d )time\b/, count === 1 ? '$&' : '$1times') : `${count}${note}`;
  return costly && !COSTLY.test(text) ? `${text} (costly)` : text;
}

function figuresIn(cell: string): { count?: Figure; outOf?: Figure } {
  const counts = [...cell.matchAll(NUMBER)].filter(([text]) => !/[%％]$/.test(text));
  const [first, second] = counts.map(({ 0: text, index }): Figure => {
    const word = WORDS.findIndex((names) => names.split('|').includes(text.toLowerCase()));
    return {
      value: word < 0 ? Number(text.normalize('NFKC').replaceAll(',', '')) : word,
      start: index,
      end: index + text.length,
    };
  });
  const between = first && second ? cell.slice(first.end, second.start) : '';
  if (/中|のうち/.test(between)) return { count: second, outOf: first };
  return { count: first, outOf: /^\s*(?:times? )?(?:out )?(?:of|in|[/／])\s*$/i.test(between) ? second : undefined };
}
