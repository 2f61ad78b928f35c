import { parseDay } from '../project/dates';
import { fromCell, saysNothing, toCell } from './cell-text';
import type { Column } from './columns';
import { ensureColumn, type LogDocument, type LogTable } from './log-document';
import { readSighting, type Sighting } from './sighting';
import type { TableRow } from './table-row';
import { readTimes } from './times';

export interface Mechanism {
  readonly item: string;
  readonly date?: string;
}

export interface Miss {
  readonly id: number;
  readonly request: string;
  readonly what: string;
  readonly times: number;
  readonly costly: boolean;
  readonly seen: readonly string[];
  /** Those of the days that link to where it happened. Absent where none does. */
  readonly links?: readonly Required<Sighting>[];
  readonly fix: string;
  readonly mechanisms: readonly Mechanism[];
  readonly line: number;
}

/** A miss as it was read, with the row through which it is edited. */
export interface Entry {
  readonly miss: Miss;
  readonly table: LogTable;
  readonly row: TableRow;
}

export type Place = Pick<Entry, 'table' | 'row'>;

/** One part of a list. A separator that is escaped, or stands in parentheses, belongs to the part. */
const LIST_PART = /(?:\([^()]*\)|\\.|[^,;、，])+/g;

export function cellOf({ table, row }: Place, column: Column): string {
  return row.get(table.columns[column]);
}

export function setCell({ table, row }: Place, column: Column, markdown: string): void {
  if (markdown !== cellOf({ table, row }, column)) row.set(ensureColumn(table, column), markdown);
}

/** A row kept ready for the next miss, numbered or not. */
export function isBlank({ table, row }: Place): boolean {
  return row.cells.every((_cell, index) => index === table.columns.id || saysNothing(row.get(index)));
}

export function numberOf(place: Place): number | undefined {
  const digits = /\d+/.exec(cellOf(place, 'id').normalize('NFKC'))?.[0];
  return digits === undefined ? undefined : Number(digits);
}

/** A word where the number goes marks a sample or a total, and not a miss. */
export function isLabelled(place: Place): boolean {
  return numberOf(place) === undefined && !saysNothing(cellOf(place, 'id'));
}

/** Rows that lack a number take the next free ones, in order. */
export function entriesOf(document: LogDocument): Entry[] {
  const places = document.tables
    .flatMap((table) => table.rows.map((row) => ({ table, row })))
    .filter((place) => !isBlank(place) && !isLabelled(place));
  let highest = places.reduce((most, place) => Math.max(most, numberOf(place) ?? 0), 0);
  return places.map((place) => ({ ...place, miss: readMiss(place, numberOf(place) ?? ++highest) }));
}

export function nextNumber(entries: readonly Entry[]): number {
  return entries.reduce((most, { miss }) => Math.max(most, miss.id), 0) + 1;
}

/** Writes a number in the style of another row's: `F-008` after `F-007`. */
export function numberLike(model: string, id: number): string {
  const digits = /[0-9０-９]+/;
  if (!digits.test(model)) return String(id);
  return model
    .replaceAll('~~', '')
    .replace(digits, (old) => String(id).padStart(old.startsWith('0') ? old.length : 0, '0'));
}

export function splitList(cell: string): string[] {
  const parts = cell.replace(/(?<!\\)<br\s*\/?>/gi, ',').match(LIST_PART) ?? [];
  return parts.map((part) => part.trim()).filter((part) => !saysNothing(part));
}

export function addToList(cell: string, part: string): string {
  return saysNothing(cell) ? part : `${cell}, ${part}`;
}

export function readMechanism(part: string): Mechanism {
  const text = fromCell(part);
  const note = /[(（]([^()（）]*)[)）]$/.exec(text);
  const date = parseDay(note?.[1] ?? '');
  return { item: (date ? text.slice(0, note?.index).trim() : text).replace(/^`(.*)`$/, '$1'), date };
}

export function writeMechanism({ item, date }: Required<Mechanism>): string {
  return `${toCell(item).replace(/[,;]/g, '\\$&')} (${date})`;
}

/** The same words, whatever their case, spacing, kind of quotes and closing stop. */
export function wordsKey(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replaceAll('`', '')
    .replace(/[‘’“”"]/g, "'")
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/ ?[.。!]$/, '');
}

export function sightingsOf(place: Place): Sighting[] {
  return splitList(cellOf(place, 'seen').replace(/(?<=[\d)])\s+(?=\[?\d{4}[-/])/g, ',')).map(readSighting);
}

export function readMiss(place: Place, id: number): Miss {
  const text = (column: Column) =>
    saysNothing(cellOf(place, column)) && column !== 'what' ? '' : fromCell(cellOf(place, column));
  const sightings = sightingsOf(place);
  const seen = sightings.map(({ day }) => day);
  const links = sightings.flatMap(({ day, url }) => (url ? [{ day, url }] : []));
  const { count, costly } = readTimes(cellOf(place, 'times'));
  return {
    id,
    request: text('request'),
    what: text('what'),
    times: count ?? Math.max(seen.length, 1),
    costly,
    seen,
    ...(links.length > 0 && { links }),
    fix: text('fix'),
    mechanisms: splitList(cellOf(place, 'mechanism')).map(readMechanism),
    line: place.row.line,
  };
}
