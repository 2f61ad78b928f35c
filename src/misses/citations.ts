import path from 'node:path';
import { getLocation } from 'jsonc-parser';
import { askGit, splitNames } from '../project/git';
import { lineAt } from '../project/lines';
import { isInside, ownPath } from '../project/paths';
import type { FileEdit } from '../project/plan';
import { CONFIG_PATH, type Project } from '../project/project';
import { readText } from '../project/text-file';
import { entriesOf, type Miss, wordsKey } from './entries';
import { LogDocument } from './log-document';

export interface Renumbering {
  /** The miss that keeps the number, and the one that gives it up. */
  readonly kept: Miss;
  readonly moved: Miss;
  readonly to: number;
}

const NAMED =
  /(?<=(?:\bmiss(?:es)?|\b(?:failure|miss)[- ]log(?:\.md)?|失敗ログ)[\s:,)`]{0,3}(?:row |entry )?(?:#\d+(?:,| and) ){0,9}#)\d+/gi;
const BARE = /(?<=(?<!\w|&|(?:PR|issue|pull request|bug) )#)\d+\b/gi;

export function citation(id: number): string {
  return `(miss #${id})`;
}

/** The misses that a text names as such: a bare #3 is more often an issue. */
export function citedMisses(text: string): number[] {
  return [...text.matchAll(NAMED)].map(([id]) => Number(id));
}

export function renumberBareCitations(text: string, newNumbers: ReadonlyMap<number, number>): string {
  return text.replace(BARE, (id) => String(newNumbers.get(Number(id)) ?? id));
}

/** Renumbers each citation that is known to mean a moved row. One that could mean either row stays. */
export async function planCitations(
  project: Project,
  logPath: string,
  changes: readonly Renumbering[],
): Promise<FileEdit[]> {
  if (changes.length === 0) return [];
  const mechanisms = changes.flatMap(({ moved }) => moved.mechanisms.map(({ item }) => item));
  const patterns = changes.flatMap(({ moved }) => ['-e', `#${moved.id}`]);
  const citing = splitNames(await askGit(project, ['grep', '-lIzF', '--untracked', ...patterns]));
  const ownFiles = mechanisms.filter(
    (item) => /\.mdc?$/.test(item) && isInside(project.root, path.resolve(project.root, item)),
  );
  const edits: FileEdit[] = [];
  for (const file of new Set([CONFIG_PATH, ...ownFiles, ...citing].filter((each) => each !== logPath))) {
    const before = readText(path.join(project.root, file));
    if (before === null) continue;
    let after = before;
    const citations = [...before.matchAll(file === CONFIG_PATH || ownFiles.includes(file) ? BARE : NAMED)];
    for (const { 0: id, index } of citations.reverse()) {
      const change = changes.find(({ moved }) => moved.id === Number(id));
      const item = file === CONFIG_PATH ? String(getLocation(before, index).path[1]) : file;
      if (change && (await meansMoved(project, logPath, change, { file, item, line: lineAt(before, index) }))) {
        after = `${after.slice(0, index)}${change.to}${after.slice(index + id.length)}`;
      }
    }
    if (after !== before) edits.push({ path: ownPath(file), before, after });
  }
  return edits;
}

async function meansMoved(
  project: Project,
  logPath: string,
  { kept, moved }: Renumbering,
  at: { file: string; item: string; line: number },
) {
  const isFor = (miss: Miss) => miss.mechanisms.some(({ item }) => item === at.item);
  if (isFor(moved) !== isFor(kept)) return isFor(moved);
  // Otherwise it means whichever miss had that number when the line was committed.
  const blame = await askGit(project, ['blame', '--porcelain', `-L${at.line},${at.line}`, '--', at.file]);
  const logThen = blame && (await askGit(project, ['show', `${blame.slice(0, blame.indexOf(' '))}:${logPath}`]));
  const meant = entriesOf(new LogDocument(logThen ?? '')).filter(({ miss }) => miss.id === moved.id);
  return meant.length > 0 && meant.every(({ miss }) => wordsKey(miss.what) === wordsKey(moved.what));
}
