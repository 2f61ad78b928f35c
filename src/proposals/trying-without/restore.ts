// Bringing back what was taken out, into files that may have been edited since.
import { diffArrays } from 'diff';
import type { Item } from '../../harness/item';
import { MisslogError } from '../../project/errors';
import { appendLines, lineEndOf, splitLines } from '../../project/lines';
import { orNothing } from '../../project/or-nothing';
import { absolutePath } from '../../project/paths';
import { diffOf, type FileEdit, reverseEdit } from '../../project/plan';
import type { Project } from '../../project/project';
import { readText } from '../../project/text-file';
import { FRONT_MATTER } from '../../rules/bullets';
import { withEntryBack, withHookBack } from './restore-json';

type Taken = Pick<Item, 'id' | 'kind'>;

export function restoringEdits(project: Project, item: Taken, taken: readonly FileEdit[]): FileEdit[] {
  return taken.flatMap((edit): FileEdit[] => {
    const now = readText(absolutePath(project.root, edit.path));
    if (now === edit.after || now === null) return [{ ...reverseEdit(edit), before: now }];
    // A link that is there again shows whatever its target has.
    const after = now === edit.before || edit.entry?.link ? now : merged(item, edit, now);
    return after === now ? [] : [{ path: edit.path, before: now, after }];
  });
}

/** Whether it has come back in some other way: by hand, or with another branch. */
export function isBack(project: Project, item: Taken, taken: readonly FileEdit[]): boolean {
  return orNothing(() => restoringEdits(project, item, taken.slice(0, 1)))?.length === 0;
}

function merged(item: Taken, edit: FileEdit, now: string): string {
  const [before, after] = [edit.before ?? '', edit.after ?? ''];
  const byLines = edit.after === null ? undefined : withLinesBack(before, after, now);
  if (item.kind === 'guard' || item.kind === 'check') return withEntryBack(item, before, now, byLines);
  if (item.kind !== 'hook') return withTextBack(before, now);
  if (/\.(?:json|hook)$/.test(edit.path)) return withHookBack(before, after, now, byLines);
  if (byLines !== undefined) return byLines;
  throw new MisslogError(
    `The line that held ${item.id} has been edited since. Put this back by hand:\n${diffOf(reverseEdit(edit))}`,
  );
}

/** A file was made anew in its place. Unless that is the old one, edited, it keeps its text below the old. */
function withTextBack(old: string, now: string): string {
  const linesOf = (text: string) => splitLines(text.replace(FRONT_MATTER, '')).flatMap((line) => line.trim() || []);
  const [wanted, present] = [linesOf(old), new Set(linesOf(now))];
  if (wanted.filter((line) => present.has(line)).length * 2 > wanted.length) return now;
  const isSameOpening = FRONT_MATTER.exec(now)?.[0].trim() === FRONT_MATTER.exec(old)?.[0].trim();
  const added = (isSameOpening ? now.replace(FRONT_MATTER, '') : now).replace(/^\uFEFF?[\r\n]*/, '');
  return appendLines(old, added.trim() ? ['', ...added.trimEnd().split(/\r\n|\n|\r/)] : []);
}

/** Puts the lines back between their old neighbours. Undefined where a line that the removal changed has changed again. */
function withLinesBack(before: string, after: string, now: string): string | undefined {
  const bare = (text: string) => splitLines(text).map((line) => line.replace(/[\r\n]+$/, ''));
  const [old, left, present] = [bare(before), bare(after), bare(now)];
  const start = old.findIndex((line, index) => line !== left[index]);
  let tail = 0;
  while (start + tail < left.length && old.at(-1 - tail) === left.at(-1 - tail)) tail++;
  const [lines, end] = [old.slice(start, old.length - tail), left.length - tail];
  const occurrences = (all: string[]) => `\n${all.join('\n')}\n`.split(`\n${lines.join('\n')}\n`).length;
  if (occurrences(present) > occurrences(left)) return now;

  // Where each line that was left stands now.
  const places: (number | undefined)[] = [];
  let position = 0;
  for (const { added, removed, count } of diffArrays(left, present)) {
    for (let index = 0; index < count && !added; index++) places.push(removed ? undefined : position + index);
    if (!removed) position += count;
  }
  const above = places.slice(0, start).findLast((place) => place !== undefined) ?? -1;
  const at = start < places.length ? (places[start] ?? above + 1) : present.length;
  if (places.slice(start, end).some((place, index) => place !== at + index)) return undefined;
  const whole = splitLines(appendLines(now, []));
  return whole.toSpliced(at, end - start, ...lines.map((line) => line + lineEndOf(now))).join('');
}
