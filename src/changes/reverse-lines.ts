import { applyPatch, structuredPatch, type StructuredPatchHunk } from 'diff';
import { appendLines, splitLines } from '../project/lines';

const LIST_ITEM = /^[-*+] /;

/** Takes back the lines that differ between two earlier texts. Undefined where one of them has been edited since. */
export function reverseLines(now: string, before: string, after: string): string | undefined {
  // The line end that an append had to add stays: later lines rest on it.
  const closed = (text: string) => (/[\r\n]$/.test(after) ? appendLines(text, []) : text);
  const patch = structuredPatch('', '', after, closed(before), '', '', { context: 0 });
  const hunks = patch.hunks.map((hunk) => withoutSharedOpening(hunk, now));
  const reversed = applyPatch(closed(now), { ...patch, hunks });
  return reversed === false ? undefined : reversed;
}

/** The front matter and the heading that came with a list's first item stay while other items stand under them. */
function withoutSharedOpening(hunk: StructuredPatchHunk, now: string): StructuredPatchHunk {
  const added = hunk.lines.map((line) => line.slice(1).trimEnd());
  const heading = added.findLastIndex((line) => line.startsWith('#'));
  const item = added.findIndex((line, index) => index > heading && LIST_ITEM.test(line));
  if (hunk.newLines > 0 || heading < 0 || item < 0) return hunk;
  const lines = splitLines(now).map((line) => line.trimEnd());
  const below = lines.slice(lines.lastIndexOf(added[heading] ?? '') + 1);
  const end = below.findIndex((line) => line.startsWith('#'));
  const isShared = below
    .slice(0, end < 0 ? undefined : end)
    .some((line) => LIST_ITEM.test(line) && !added.includes(line));
  if (!isShared) return hunk;
  return { ...hunk, oldStart: hunk.oldStart + item, oldLines: hunk.oldLines - item, lines: hunk.lines.slice(item) };
}
