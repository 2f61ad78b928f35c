// Each function takes a log's text and gives the new text.
import { MisslogError } from '../project/errors';
import { toCell } from './cell-text';
import {
  addToList,
  cellOf,
  type Entry,
  entriesOf,
  isBlank,
  type Mechanism,
  nextNumber,
  numberLike,
  numberOf,
  type Place,
  readMechanism,
  setCell,
  splitList,
  wordsKey,
  writeMechanism,
} from './entries';
import { LogDocument, openForWriting } from './log-document';
import { hasSurplusCells, SURPLUS_CELLS } from './read-log';
import { writeSighting } from './sighting';
import { writeTimes } from './times';

export interface Occurrence {
  /** The row that happened again. Without it, a row with the same words is taken, or a new one made. */
  readonly again?: number;
  readonly what?: string;
  readonly request?: string;
  readonly fix?: string;
  readonly costly?: boolean;
  readonly date: string;
  /** The URL of the turn or page where it happened. */
  readonly link?: string;
}

export function addOccurrence(text: string | null, occurrence: Occurrence): { text: string; id: number } {
  const { again, what = '', date, costly = false } = occurrence;
  const document = openForWriting(text);
  const entries = editableEntries(document);
  const words = wordsKey(what);
  const id = again ?? entries.find(({ miss }) => wordsKey(miss.what) === words)?.miss.id;
  const entry = id === undefined ? undefined : entryNumbered(entries, id);
  const place = entry ?? addMiss(document, entries, what);

  for (const column of ['request', 'fix'] as const) {
    const [given, kept] = [occurrence[column]?.trim(), entry?.miss[column]];
    if (!given || kept?.includes(given)) continue;
    setCell(place, column, kept ? `${cellOf(place, column)}<br>${toCell(given)}` : toCell(given));
  }
  setCell(place, 'times', writeTimes(cellOf(place, 'times'), (entry?.miss.times ?? 0) + 1, costly));
  setCell(place, 'seen', addToList(cellOf(place, 'seen'), writeSighting({ day: date, url: occurrence.link })));
  const written = document.toString();
  if (!entry && entriesOf(new LogDocument(written)).length !== entries.length + 1) {
    throw new MisslogError(`The table at line ${place.table.header.line} of the miss log is broken. Mend it first.`);
  }
  return { text: written, id: id ?? nextNumber(entries) };
}

export function addMechanisms(text: string | null, id: number, mechanisms: readonly Required<Mechanism>[]): string {
  const document = new LogDocument(text ?? '');
  const entry = entryNumbered(editableEntries(document), id);
  setCell(entry, 'mechanism', mechanisms.map(writeMechanism).reduce(addToList, cellOf(entry, 'mechanism')));
  return document.toString();
}

export function removeMechanism(text: string, item: string): string {
  const document = new LogDocument(text);
  for (const entry of editableEntries(document)) {
    const parts = splitList(cellOf(entry, 'mechanism'));
    const kept = parts.filter((part) => readMechanism(part).item !== item);
    if (kept.length < parts.length) setCell(entry, 'mechanism', kept.join(', '));
  }
  return document.toString();
}

/** Takes out of a log the mechanisms that it gained between two earlier texts, and keeps all that came since. */
export function withdrawMechanisms(text: string, before: string, after: string): string {
  const linksOf = ({ miss }: Entry) => miss.mechanisms.map((mechanism) => JSON.stringify(mechanism));
  const earlier = new Map(entriesOf(new LogDocument(before)).map((entry) => [entry.miss.id, linksOf(entry)]));
  const document = new LogDocument(text);
  const entries = editableEntries(document);
  for (const then of entriesOf(new LogDocument(after))) {
    const gained = linksOf(then).filter((link) => !earlier.get(then.miss.id)?.includes(link));
    const holders =
      gained.length > 0 ? entries.filter((entry) => linksOf(entry).some((link) => gained.includes(link))) : [];
    // The row may have been reworded or renumbered since, though hardly both.
    const entry =
      holders.find(({ miss }) => miss.what === then.miss.what) ?? holders.find(({ miss }) => miss.id === then.miss.id);
    if (!entry) continue;
    const kept = splitList(cellOf(entry, 'mechanism')).filter(
      (part) => !gained.includes(JSON.stringify(readMechanism(part))),
    );
    setCell(entry, 'mechanism', kept.join(', '));
  }
  return document.toString();
}

function editableEntries(document: LogDocument): Entry[] {
  if (document.conflictLine) {
    const advice = 'Use its quick fix, or run "misslog repair".';
    throw new MisslogError(`The miss log has a merge conflict at line ${document.conflictLine}. ${advice}`);
  }
  if (document.tables.length === 0) throw new MisslogError('The miss log has no table, or ends in an open code fence.');
  const entries = entriesOf(document);
  // Numbers that were only implied are written down, or the next row would shift them.
  for (const entry of entries) {
    if (numberOf(entry) === undefined) setCell(entry, 'id', String(entry.miss.id));
  }
  return entries;
}

function entryNumbered(entries: readonly Entry[], id: number): Entry {
  const [entry, twin] = entries.filter(({ miss }) => miss.id === id);
  if (!entry) throw new MisslogError(`There is no miss #${id} in the log.`);
  if (twin)
    throw new MisslogError(`Two rows of the log have the number ${id}. Use the quick fix, or run "misslog repair".`);
  if (hasSurplusCells(entry)) throw new MisslogError(`Line ${entry.miss.line} of the miss log: ${SURPLUS_CELLS}`);
  return entry;
}

function addMiss(document: LogDocument, entries: readonly Entry[], what: string): Place {
  const id = nextNumber(entries);
  const newest = entries.find(({ miss }) => miss.id === id - 1);
  const table = newest?.table ?? document.tables[0];
  if (!table) throw new MisslogError('The miss log has no table.');
  const own = entries.filter((entry) => entry.table === table);
  const newestFirst = own.length > 2 && own.every(({ miss }, index) => miss.id < (own[index - 1]?.miss.id ?? Infinity));
  const ready = table.rows.find(
    (row) => isBlank({ table, row }) && (numberOf({ table, row }) ?? id) === id && row.line > (newest?.row.line ?? 0),
  );
  // After the last miss, as a row of totals may follow it.
  const above = newestFirst ? (table.rule ?? table.header) : own.at(-1)?.row;
  const place = { table, row: ready ?? document.addRow(table, above) };
  setCell(place, 'id', numberLike(newest ? cellOf(newest, 'id') : '', id));
  setCell(place, 'what', toCell(what));
  return place;
}
