import { MisslogError } from '../project/errors';
import { askGit } from '../project/git';
import { appendLines, splitLines } from '../project/lines';
import { type FileEdit, planFile } from '../project/plan';
import type { Project } from '../project/project';
import { planCitations, type Renumbering, renumberBareCitations } from './citations';
import { sideOfText, sidesOf } from './conflict';
import { cellOf, type Entry, entriesOf, nextNumber, numberLike, setCell, wordsKey } from './entries';
import { LogDocument, openForWriting } from './log-document';
import { type Ancestor, copyRow, mergeRow } from './merge-rows';
import type { TableRow } from './table-row';

/** Mends the log after a merge, and the citations of any row that needs a new number. */
export async function planMerge(project: Project, logPath: string): Promise<FileEdit[]> {
  const base = await askGit(project, ['show', `:1:${logPath}`]);
  let moved: readonly Renumbering[] = [];
  const edits = planFile(project, logPath, (text) => {
    const merged = mergeLog(text ?? '', base);
    moved = merged.moved;
    return merged.text;
  });
  return [...edits, ...(await planCitations(project, logPath, moved))];
}

/** Merges by row: two versions of a miss become one, and of two misses with one number the later gets a new one. */
export function mergeLog(text: string, baseText?: string): { text: string; moved: Renumbering[] } {
  const conflicted = new LogDocument(text).conflictLine !== undefined;
  const document = conflicted ? openForWriting(oursWithTheirProse(text)) : new LogDocument(text);
  const markedBase = sidesOf(splitLines(text)).includes('base') ? sideOfText(text, 'base') : undefined;
  const arrived = conflicted ? takeTheirRows(document, sideOfText(text, 'theirs'), baseText ?? markedBase) : [];

  const entries = entriesOf(document);
  const first = new Map<number, Entry>();
  const moved: Renumbering[] = [];
  for (const entry of entries) {
    const twin = first.get(entry.miss.id);
    if (!twin) {
      first.set(entry.miss.id, entry);
    } else if (isSameMiss(twin, entry)) {
      mergeRow(entriesOf(document).find(({ row }) => row === twin.row) ?? twin, entry, 'unknown');
      document.removeRow(entry.table, entry.row);
    } else {
      const to = nextNumber(entries) + moved.length;
      setCell(entry, 'id', numberLike(cellOf(entry, 'id'), to));
      moved.push({ kept: twin.miss, moved: entry.miss, to });
      arrived.push(entry.row);
    }
  }
  // Rows from the other side cite each other by the numbers that they had there.
  for (const entry of entries.filter(({ row }) => arrived.includes(row))) {
    for (const column of ['request', 'what', 'fix'] as const) {
      setCell(entry, column, renumberBareCitations(cellOf(entry, column), moved));
    }
  }
  return { text: document.toString(), moved };
}

function takeTheirRows(document: LogDocument, theirText: string, baseText: string | undefined): TableRow[] {
  const ours = entriesOf(document);
  const base = baseText === undefined ? undefined : entriesOf(new LogDocument(baseText));
  const theirDocument = new LogDocument(theirText);
  const arrived: TableRow[] = [];
  for (const theirs of entriesOf(theirDocument)) {
    const sameNumber = ours.filter(({ miss }) => miss.id === theirs.miss.id);
    const original = base?.find(({ miss }) => miss.id === theirs.miss.id);
    const ancestor: Ancestor = original ?? (base ? 'none' : 'unknown');
    const twin = sameNumber.find((entry) => isSameMiss(entry, theirs)) ?? (original && sameNumber[0]);
    const counterpart = twin ?? original;
    if (counterpart && contentOf(counterpart) === contentOf(theirs)) continue;
    if (twin) {
      mergeRow(twin, theirs, ancestor);
      continue;
    }
    const table = document.tables[theirDocument.tables.indexOf(theirs.table)] ?? document.tables.at(-1);
    if (!table) throw new MisslogError('The miss log ends in an open code fence. Close it first.');
    const row = document.addRow(table);
    copyRow(theirs, { table, row });
    arrived.push(row);
  }
  return arrived;
}

/** Our side of each conflict, followed by those of their lines that are no miss and that we lack. */
function oursWithTheirProse(text: string): string {
  const lines = splitLines(text);
  const sides = sidesOf(lines);
  const theirs = new LogDocument(sideOfText(text, 'theirs'));
  const rows = [
    ...theirs.tables.flatMap(({ header, rule }) => [header, rule]),
    ...entriesOf(theirs).map(({ row }) => row),
  ];
  const known = new Set([...rows.map(String), ...splitLines(sideOfText(text, 'ours')), ''].map((line) => line.trim()));
  let [merged, prose] = ['', [] as string[]];
  lines.forEach((line, index) => {
    if (sides[index] === 'theirs' && !known.has(line.trim())) prose.push(line.trimEnd());
    // It waits for the end of the table, which it would otherwise cut in two.
    if (sides[index] === 'both' && prose.length > 0 && !line.includes('|')) {
      [merged, prose] = [appendLines(merged, ['', ...prose]), []];
    }
    if (sides[index] === 'both' || sides[index] === 'ours') merged += line;
  });
  return prose.length > 0 ? appendLines(merged, ['', ...prose]) : merged;
}

function isSameMiss(a: Entry, b: Entry): boolean {
  return wordsKey(a.miss.what) === wordsKey(b.miss.what);
}

function contentOf({ row }: Entry): string {
  return row.cells
    .map((cell) => cell.trim())
    .filter(Boolean)
    .join('|');
}
