import { applyPatch, diffArrays, structuredPatch } from 'diff';

/** The lines of a text from `from` up to `to` give way to `lines`. */
export interface Hunk {
  readonly from: number;
  to: number;
  readonly lines: string[];
}

/** Texts that differ too much to compare are one hunk. */
export function hunksOf(base: string, changed: string): Hunk[] {
  const [before, after] = [base.split('\n'), changed.split('\n')];
  const parts = diffArrays(before, after, { maxEditLength: 2000 });
  if (!parts) return [{ from: 0, to: before.length, lines: after }];
  const hunks: Hunk[] = [];
  let line = 0;
  for (const { added, removed, value } of parts) {
    if ((added || removed) && hunks.at(-1)?.to !== line) hunks.push({ from: line, to: line, lines: [] });
    if (!added) line += value.length;
    const hunk = hunks.at(-1);
    if (hunk && added) for (const each of value) hunk.lines.push(each);
    if (hunk && removed) hunk.to = line;
  }
  return hunks;
}

/** Those of some hunks of `base` that `now` neither has, nor has changed or moved. */
export function missingFrom(now: string, base: string, hunks: readonly Hunk[]): Hunk[] {
  const others = hunksOf(base, now);
  const isAdded = addedBy(others);
  const isMoved = (hunk: Hunk) => hunk.lines.some((line) => line.trim()) && isAdded(hunk);
  return hunks.filter((hunk) => !isMoved(hunk) && !others.some((other) => overlap(hunk, other)));
}

/** Makes in `now` those hunks of `base` that are missing from it. */
export function withHunks(now: string, base: string, hunks: readonly Hunk[]): string {
  return applied(base, [...hunksOf(base, now), ...missingFrom(now, base, hunks)]);
}

/** `base` with those changes of `changed` that `now` has too. */
export function sharedBase(base: string, changed: string, now: string): string {
  const hunks = hunksOf(base, changed);
  const [missing, isAdded] = [new Set(missingFrom(now, base, hunks)), addedBy(hunksOf(base, now))];
  const shared = hunks.filter((hunk) => !missing.has(hunk) && isAdded(hunk));
  return applied(base, shared);
}

function applied(base: string, hunks: readonly Hunk[]): string {
  const [lines, all] = [base.split('\n'), [...hunks].sort((a, b) => a.from - b.from || a.to - b.to)];
  const merged = all.flatMap((hunk, index) => [...lines.slice(all[index - 1]?.to ?? 0, hunk.from), ...hunk.lines]);
  return [...merged, ...lines.slice(all.at(-1)?.to ?? 0)].join('\n');
}

/** Gives whether `hunks` add, anywhere, all that a hunk adds. */
function addedBy(hunks: readonly Hunk[]): (hunk: Hunk) => boolean {
  const added = new Set(['', ...hunks.flatMap(({ lines }) => lines.map((line) => line.trim()))]);
  return ({ lines }) => lines.every((line) => added.has(line.trim()));
}

/** Where both add lines side by side, one may be a rewrite of the other. */
function overlap(one: Hunk, other: Hunk): boolean {
  const grows = ({ from, to, lines }: Hunk) => lines.length > to - from;
  const reach = grows(one) && grows(other) ? 1 : 0;
  return one.from < other.to + reach && other.from < one.to + reach;
}

/** Makes the change from `base` to `changed` in another text. Undefined where the two overlap. */
export function carriedOver(base: string, changed: string, onto: string): string | undefined {
  if (base === onto) return changed;
  const patch = structuredPatch('', '', base, changed, '', '', { context: 1, maxEditLength: 2000 });
  const merged = patch && applyPatch(onto, patch);
  return typeof merged === 'string' ? merged : undefined;
}

/**
 * Whether `now` lacks a line that `changed` added to `base`, has one back that it removed, or is `base` again.
 * A line that `now` only indents otherwise is not lost.
 */
export function isUndone(base: string, changed: string, now: string): boolean {
  if (changed === now || changed === base) return false;
  const [before, after] = [countLines(base, true), countLines(now, true)];
  const isLost = ([line, count]: [string, number]) =>
    line !== '' && count > Math.max(before.get(line) ?? 0, after.get(line) ?? 0);
  if (now === base || [...countLines(changed, true)].some(isLost)) return true;

  const [own, present] = [countLines(changed), countLines(now)];
  const isBack = ([line, count]: [string, number]) =>
    line.trim() !== '' && Math.min(count, present.get(line) ?? 0) > (own.get(line) ?? 0);
  // The same line may have been added somewhere else.
  return [...countLines(base)].some(isBack) && missingFrom(now, base, hunksOf(base, changed)).length > 0;
}

/** As git judges a rename: at least half of the lines of each are the other's. */
export function isAlike(one: string, other: string): boolean {
  const [these, those] = [countLines(one, true), countLines(other, true)];
  for (const lines of [these, those]) lines.delete('');
  const shared = [...these.keys()].filter((line) => those.has(line)).length;
  return shared > 0 && 2 * shared >= Math.max(these.size, those.size);
}

/** Makes a file's text say `wanted`, which has LF line ends. Its byte order mark and the ends of its other lines stay. */
export function savedAs(saved: string, wanted: string): string {
  const [mark, cr] = [saved.startsWith('\uFEFF') ? '\uFEFF' : '', saved.includes('\r\n') ? '\r' : ''];
  const text = saved.slice(mark.length);
  const hunks = hunksOf(text.replaceAll('\r\n', '\n'), wanted).map((hunk) => ({
    ...hunk,
    lines: hunk.lines.map((line) => line + cr),
  }));
  const merged = applied(text + cr, hunks);
  return mark + (cr ? merged.replace(/\r$/, '') : merged);
}

function countLines(text: string, isTrimmed = false): Map<string, number> {
  const counts = new Map<string, number>();
  for (const written of text.split('\n')) {
    const line = isTrimmed ? written.trim() : written;
    counts.set(line, (counts.get(line) ?? 0) + 1);
  }
  return counts;
}
