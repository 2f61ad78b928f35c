// Agents load an index at the start of a session, and find the memories beside it only through its lines.
import path from 'node:path';
import { diffArrays } from 'diff';
import { INDEX_FILE } from '../agents/formats/memories';
import { isFile } from '../project/file-kind';
import { appendLines, lineEndOf, splitLines } from '../project/lines';
import { absolutePath, ancestors, displayPath, isInside, relativePath } from '../project/paths';
import { type FileEdit, planFile } from '../project/plan';
import type { Project } from '../project/project';
import { indentOf, type Item, pointersIn, targetsIn } from './index-items';
import { Ledger } from './ledger';
import type { Memory } from './memory';
import { keyOf } from './record-versions';

const MARK = /^\uFEFF/;

/** Takes a memory's items out of its index, or puts back those that the index last had, where it had them. */
export function planPointer(project: Project, memory: Memory, isWanted: boolean): FileEdit[] {
  const { store, title, path: shown = '' } = memory;
  const file = absolutePath(project.root, shown);
  const index = ancestors(path.dirname(file))
    .filter((folder) => store && isInside(store, folder))
    .map((folder) => path.join(folder, INDEX_FILE))
    .find(isFile);
  if (!index || index === file) return [];
  const [folder, indexPath] = [path.dirname(index), displayPath(project.root, index)];
  const filesIn = (lines: readonly string[]) => lines.flatMap(targetsIn).map((name) => absolutePath(folder, name));
  const pointers = (lines: readonly string[]) => {
    const items = pointersIn(lines, title, (name) => absolutePath(folder, name) === file);
    const reached = new Set([file, ...filesIn(without(lines, items))]);
    // An item that is the only way to another memory is that one's too.
    const isLost = (other: string) => !reached.has(other) && isInside(folder, other) && isFile(other);
    return items.filter(({ from, to }) => !filesIn(lines.slice(from, to)).some(isLost));
  };

  const takeOut = (lines: readonly string[]) => without(lines, pointers(lines));
  const putBack = (lines: readonly string[]) => {
    if (pointers(lines).length > 0) return lines;
    const last = earlierTexts(project, indexPath).findLast((text) => pointers(linesOf(text)).length > 0);
    if (last !== undefined) return withItems(lines, linesOf(last), pointers(linesOf(last)));
    if (filesIn(lines).includes(file)) return lines;
    const name = relativePath(folder, file).replace(/[%<>\r\n]/g, encodeURIComponent);
    const made = `- [${title.replace(/[[\]\\]/g, '\\$&')}](${/[\s()#]/.test(name) ? `<${name}>` : name})`;
    return [appendLines(lines.join(''), [made])];
  };

  return planFile(
    project,
    indexPath,
    (text) => (MARK.exec(text ?? '')?.[0] ?? '') + (isWanted ? putBack : takeOut)(linesOf(text ?? '')).join(''),
  );
}

function without(lines: readonly string[], items: readonly Item[]): string[] {
  return lines.filter((_line, at) => !items.some(({ from, to }) => from <= at && at < to));
}

function withItems(lines: readonly string[], earlier: readonly string[], items: readonly Item[]): string[] {
  const end = lineEndOf((lines.length > 0 ? lines : earlier).join(''));
  const ended = (line: string) => line.replace(/[\r\n]*$/, end);
  return items.reduce<string[]>(
    (now, { from, to }) => {
      let at = placeOf(from, earlier, now);
      // The item above may have grown since.
      while (now[at]?.trim() && indentOf(now[at] ?? '') > indentOf(earlier[from] ?? '') && at > 0) {
        if (now[at]?.trimEnd() === earlier[to]?.trimEnd()) break;
        at++;
      }
      const above = at === now.length ? now.map(ended) : now.slice(0, at);
      return [...above, ...earlier.slice(from, to).map(ended), ...now.slice(at)];
    },
    [...lines],
  );
}

/** Where a line that is gone would stand now. Lines above it that were reworded stay above it. */
function placeOf(line: number, earlier: readonly string[], now: readonly string[]): number {
  const bare = (lines: readonly string[]) => lines.map((each) => each.trimEnd());
  const changes = diffArrays(bare(earlier), bare(now));
  let [inEarlier, inNow] = [0, 0];
  for (const [index, { added, removed, count }] of changes.entries()) {
    if (!added && line < inEarlier + count) {
      const next = changes[index + 1];
      return inNow + Math.min(line - inEarlier, removed ? (next?.added ? next.count : 0) : count);
    }
    if (!added) inEarlier += count;
    if (!removed) inNow += count;
  }
  return inNow;
}

function linesOf(text: string): string[] {
  return splitLines(text.replace(MARK, ''));
}

function earlierTexts(project: Project, shown: string): string[] {
  const ledger = Ledger.of(project);
  const [, record] =
    [...ledger.records].find(([key, { memory }]) => memory.path === shown && key === keyOf(project, memory)) ?? [];
  return record?.versions.flatMap(({ hash }) => (hash && ledger.text(hash)) ?? []) ?? [];
}
