import { type Column, headingKey } from './columns';
import { cellOf, type Entry, type Place, setCell, splitList } from './entries';
import { addColumn, ensureColumn, type LogTable } from './log-document';
import { writeTimes } from './times';

/** What both sides started from: a row, nothing (both added it), or unknown. */
export type Ancestor = Entry | 'none' | 'unknown';

/** Copies every cell by its column's meaning, as the two sides may have different columns. */
export function copyRow(from: Entry, to: Place): void {
  from.row.cells.forEach((cell, index) => {
    if (cell.trim() !== '') to.row.set(matchingColumn(from.table, index, to.table), cell.trim());
  });
}

/** Folds another version of a miss into its row. Where both changed a text, both texts stay. */
export function mergeRow(into: Entry, other: Entry, ancestor: Ancestor): void {
  const base = typeof ancestor === 'string' ? undefined : ancestor;
  other.row.cells.forEach((cell, index) => {
    const [theirs, column] = [cell.trim(), columnAt(other.table, index)];
    if (theirs === '' || column === 'id' || column === 'times' || column === 'seen') return;
    const target = matchingColumn(other.table, index, into.table);
    const ours = into.row.get(target);
    const original = base?.row.get(findColumn(other.table, index, base.table));
    if (theirs === original || theirs === ours) return;
    if (column === 'mechanism') into.row.set(target, [...new Set([ours, theirs].flatMap(splitList))].join(', '));
    else if (ours === original || theirs.includes(ours)) into.row.set(target, theirs);
    else if (!ours.includes(theirs)) into.row.set(target, `${ours}<br>${theirs}`);
  });

  const [ours, theirs] = [into.miss, other.miss];
  const shared = ancestor === 'unknown' ? ours.seen : (base?.miss.seen ?? []);
  const added = without(theirs.seen, shared);
  const times =
    ancestor === 'unknown'
      ? Math.max(ours.times + added.length, theirs.times + without(ours.seen, theirs.seen).length)
      : ours.times + theirs.times - (base?.miss.times ?? 0);
  setCell(into, 'times', writeTimes(cellOf(into, 'times'), times, theirs.costly));
  if (added.length > 0) setCell(into, 'seen', [...ours.seen, ...added].sort().join(', '));
}

/** A day that stands twice was seen twice, so each one removed takes out one. */
function without(days: readonly string[], removed: readonly string[]): string[] {
  const left = [...removed];
  return days.filter((day) => !left.includes(day) || left.splice(left.indexOf(day), 1).length === 0);
}

function columnAt(table: LogTable, index: number): Column | undefined {
  return (Object.keys(table.columns) as Column[]).find((column) => table.columns[column] === index);
}

function findColumn(from: LogTable, index: number, to: LogTable): number | undefined {
  const column = columnAt(from, index);
  if (column) return to.columns[column];
  const found = to.header.cells.findIndex((heading) => headingKey(heading) === headingKey(from.header.get(index)));
  return found < 0 ? undefined : found;
}

function matchingColumn(from: LogTable, index: number, to: LogTable): number {
  const column = columnAt(from, index);
  return column ? ensureColumn(to, column) : (findColumn(from, index, to) ?? addColumn(to, from.header.get(index)));
}
