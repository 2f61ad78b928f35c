import { MisslogError } from '../project/errors';
import { askGit } from '../project/git';
import { appendLines, splitLines } from '../project/lines';
import { type FileEdit, planFile } from '../project/plan';
import type { Project } from '../project/project';
import { planCitations, type Renumbering, renumberBareCitations } from './citations';
import type { Column } from './columns';
import { baseOfText, sideOfText, sidesOf } from './conflict';
import {
  cellOf,
  type Entry,
  entriesOf,
  nextNumber,
  numberLike,
  type Place,
  readMiss,
  setCell,
  wordsKey,
} from './entries';
import { LogDocument, openForWriting } from './log-document';
import { type Ancestor, copyRow, mergeRow } from './merge-rows';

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

/** Text that the other side wrote in a cell. It cites rows by the numbers that they had there. */
interface Arrival {
  readonly place: Place;
  readonly column: Column;
  readonly text: string;
}

/** Merges by row: two versions of a miss become one, and of two misses with one number the later gets a new one. */
export function mergeLog(text: string, baseText?: string): { text: string; moved: Renumbering[] } {
  const conflicted = new LogDocument(text).conflictLine !== undefined;
  const document = conflicted ? openForWriting(oursWithTheirProse(text)) : new LogDocument(text);
  const arrivals = conflicted ? takeTheirRows(document, sideOfText(text, 'theirs'), baseText ?? baseOfText(text)) : [];

  const entries = entriesOf(document);
  const firstFree = nextNumber(entries);
  const first = new Map<number, Entry>();
  const moved: Renumbering[] = [];
  for (const entry of entries) {
    const { id } = entry.miss;
    const twin = first.get(id);
    if (!twin) {
      first.set(id, entry);
    } else if (isSameMiss(twin, entry)) {
      mergeRow(twin, entry, 'unknown');
      first.set(id, { ...twin, miss: readMiss(twin, id) });
      document.removeRow(entry.table, entry.row);
    } else {
      const to = firstFree + moved.length;
      setCell(entry, 'id', numberLike(cellOf(entry, 'id'), to));
      moved.push({ kept: twin.miss, moved: entry.miss, to });
      if (!conflicted) arrivals.push(...arrivalsOf(entry, entry));
    }
  }
  const newNumbers = new Map(moved.map((change) => [change.moved.id, change.to]));
  for (const { place, column, text: theirs } of arrivals) {
    const renumbered = cellOf(place, column).replace(theirs, () => renumberBareCitations(theirs, newNumbers));
    setCell(place, column, renumbered);
  }
  return { text: document.toString(), moved };
}

function takeTheirRows(document: LogDocument, theirText: string, baseText: string | undefined): Arrival[] {
  const theirDocument = new LogDocument(theirText);
  const [ours, theirs] = [byNumber(document), byNumber(theirDocument)];
  const base = baseText === undefined ? undefined : byNumber(new LogDocument(baseText));
  const arrivals: Arrival[] = [];
  for (const entry of [...theirs.values()].flat()) {
    const sameNumber = ours.get(entry.miss.id) ?? [];
    const original = base?.get(entry.miss.id)?.[0];
    const ancestor: Ancestor = original ?? (base ? 'none' : 'unknown');
    const twin = sameNumber.find((each) => isSameMiss(each, entry)) ?? (original && sameNumber[0]);
    if ([twin, original].some((known) => known && contentOf(known) === contentOf(entry))) continue;
    if (twin) {
      arrivals.push(...arrivalsOf(entry, twin, original ?? twin));
      mergeRow(twin, entry, ancestor);
      continue;
    }
    const table = document.tables[theirDocument.tables.indexOf(entry.table)] ?? document.tables.at(-1);
    if (!table) throw new MisslogError('The miss log ends in an open code fence. Close it first.');
    const place = { table, row: document.addRow(table) };
    copyRow(entry, place);
    arrivals.push(...arrivalsOf(entry, place));
  }
  // A row that they deleted goes, unless we have changed it.
  for (const entry of [...ours.values()].flat()) {
    const isUntouched = base?.get(entry.miss.id)?.some((original) => contentOf(original) === contentOf(entry));
    if (isUntouched && !theirs.has(entry.miss.id)) document.removeRow(entry.table, entry.row);
  }
  return arrivals;
}

function arrivalsOf(theirs: Entry, place: Place, earlier?: Entry): Arrival[] {
  return (['request', 'what', 'fix'] as const)
    .map((column) => ({ place, column, text: cellOf(theirs, column) }))
    .filter(({ column, text }) => !earlier || text !== cellOf(earlier, column));
}

function byNumber(document: LogDocument): Map<number, Entry[]> {
  const groups = new Map<number, Entry[]>();
  for (const entry of entriesOf(document)) groups.set(entry.miss.id, [...(groups.get(entry.miss.id) ?? []), entry]);
  return groups;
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
