import { applyPatch, structuredPatch } from 'diff';

/** Makes the change from `base` to `changed` in another text. Undefined where the two overlap. */
export function carriedOver(base: string, changed: string, onto: string): string | undefined {
  if (base === onto) return changed;
  const patch = structuredPatch('', '', base, changed, '', '', { context: 1, maxEditLength: 2000 });
  const merged = patch && applyPatch(onto, patch);
  return typeof merged === 'string' ? merged : undefined;
}

/** Whether `now` lacks a line that `changed` added to `base`, or is `base` again. Indentation does not count. */
export function isUndone(base: string, changed: string, now: string): boolean {
  const [before, after] = [linesIn(base), linesIn(now)];
  const isLost = ([line, count]: [string, number]) =>
    line !== '' && count > Math.max(before.get(line) ?? 0, after.get(line) ?? 0);
  return changed !== now && changed !== base && (now === base || [...linesIn(changed)].some(isLost));
}

function linesIn(text: string): Map<string, number> {
  const counts = new Map<string, number>();
  for (const line of text.split('\n').map((each) => each.trim())) counts.set(line, (counts.get(line) ?? 0) + 1);
  return counts;
}
