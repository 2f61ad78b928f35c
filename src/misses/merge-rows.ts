import { type Column, headingKey } from './columns';
import { cellOf, type Entry, type Place, setCell, sightingsOf, splitList } from './entries';
import { addColumn, ensureColumn, type LogTable } from './log-document';
import { type Sighting, writeSighting } from './sighting';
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
  const [ourDays, theirDays] = [sightingsOf(into), sightingsOf(other)];
  const added = without(theirDays, ancestor === 'unknown' ? ourDays : base ? sightingsOf(base) : []);
  const times =
    ancestor === 'unknown'
      ? Math.max(ours.times + added.length, theirs.times + without(ourDays, theirDays).length)
      : ours.times + theirs.times - (base?.miss.times ?? 0);
  setCell(into, 'times', writeTimes(cellOf(into, 'times'), times, theirs.costly));
  const days = [...ourDays, ...added].sort((a, b) => Number(a.day > b.day) - Number(a.day < b.day));
  if (added.length > 0) setCell(into, 'seen', days.map(writeSighting).join(', '));
}

/** A day that stands twice was seen twice, so each one removed takes out one. Two links are two occurrences. */
function without(sightings: readonly Sighting[], removed: readonly Sighting[]): Sighting[] {
  const left = [...removed];
  const takes = (isSame: (other: Sighting) => boolean) => {
    const index = left.findIndex(isSame);
    return index >= 0 && left.splice(index, 1).length > 0;
  };
  return sightings
    .filter(({ day, url }) => !takes((other) => other.day === day && other.url === url))
    .filter(({ day, url }) => !takes((other) => other.day === day && !(other.url && url)));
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
