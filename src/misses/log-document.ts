import { parser } from '@lezer/markdown';
import { appendLines, lineEndOf, splitLines } from '../project/lines';
import { withoutColours } from './cell-text';
import { type Column, type Columns, findColumns, HEADINGS, isConvincing } from './columns';
import { sidesOf } from './conflict';
import { TableRow } from './table-row';

const INLINE = ['Escape', 'Entity', 'InlineCode', 'HTMLTag', 'Emphasis', 'HardBreak', 'Link', 'Image', 'LinkEnd'];
const blockParser = parser.configure({ remove: INLINE });

export interface LogTable {
  readonly header: TableRow;
  readonly rule: TableRow | undefined;
  readonly rows: TableRow[];
  readonly columns: Columns;
}

/**
 * A miss log's text, with its tables open to editing. It is more forgiving than Markdown: a table goes on past
 * blank lines and conflict markers, since the rows there are still the person's misses.
 */
export class LogDocument {
  readonly tables: LogTable[] = [];
  /** The line of the first conflict marker. */
  readonly conflictLine: number | undefined;
  private readonly lines: (string | TableRow)[];
  private readonly lineEnd: string;

  constructor(text: string) {
    const lines = splitLines(text);
    const sides = sidesOf(lines);
    const quoted = quotedLines(lines);
    const visible = lines.map((line, index) =>
      quoted.has(index) || /marker|base/.test(sides[index] ?? '') ? '' : line,
    );
    const marker = sides.findIndex((side, index) => side === 'marker' && !quoted.has(index));
    this.conflictLine = marker < 0 ? undefined : marker + 1;
    this.lines = lines;
    this.lineEnd = lineEndOf(text);
    for (let index = 0; index < visible.length;) index = this.readTable(visible, index);
    const convincing = this.tables.filter(({ columns }) => isConvincing(columns));
    if (convincing.length > 0) this.tables = convincing;
  }

  /** Adds an empty row after `above`, or at the end. */
  addRow(table: LogTable, above = table.rows.at(-1) ?? table.rule ?? table.header): TableRow {
    const position = this.lines.lastIndexOf(above);
    const indent = /^[ \t>]*/.exec(above.toString())?.[0] ?? '';
    const row = new TableRow(`${indent}|${' |'.repeat(table.header.cells.length)}${this.lineEnd}`, above.line + 1);
    above.endWith(this.lineEnd);
    this.lines.splice(position + 1, 0, row);
    table.rows.splice(table.rows.lastIndexOf(above) + 1, 0, row);
    return row;
  }

  removeRow(table: LogTable, row: TableRow): void {
    this.lines.splice(this.lines.indexOf(row), 1);
    table.rows.splice(table.rows.indexOf(row), 1);
  }

  toString(): string {
    return this.lines.join('');
  }

  /** Reads the table that starts at a line, if one does, and gives the line to go on from. */
  private readTable(visible: readonly string[], start: number): number {
    const rowAt = (index: number, width?: number) =>
      visible[index]?.includes('|') ? new TableRow(visible[index], index + 1, width) : undefined;
    const isHeader = (index: number) =>
      /^[\s>|:–—-]+$/.test(withoutColours(visible[index + 1] ?? '')) && rowAt(index + 1)?.isRule === true;
    const header = rowAt(start);
    if (!header || (!isHeader(start) && Object.keys(findColumns(header, []) ?? {}).length < 4)) return start + 1;

    const rule = isHeader(start) ? rowAt(start + 1) : undefined;
    const rows: TableRow[] = [];
    let index = start + (rule ? 2 : 1);
    for (; index < visible.length; index++) {
      if (visible[index]?.trim() === '') continue;
      const row = rowAt(index, header.cells.length);
      const followsOn = (rows.at(-1) ?? rule ?? header).line === index;
      if (!row || !(row.hasOuterPipes || (followsOn && row.cells.length > 2))) break;
      if (isHeader(index) && !/^\d/.test(row.get(0))) break;
      if (!row.isRule) rows.push(row);
    }
    const columns = findColumns(header, rows);
    if (columns) {
      for (const row of [header, ...(rule ? [rule] : []), ...rows]) this.lines[row.line - 1] = row;
      this.tables.push({ header, rule, rows, columns });
    }
    return index;
  }
}

/** The document of a log's text, with a table at its end if it had none. */
export function openForWriting(text: string | null): LogDocument {
  const document = new LogDocument(text ?? '');
  if (document.tables.length > 0) return document;
  const headings = Object.values(HEADINGS);
  const table = [`| ${headings.join(' | ')} |`, `|${'---|'.repeat(headings.length)}`];
  const intro = [
    '# Miss log',
    '',
    'What coding agents got wrong here: one row for each miss, however often it happened.',
  ];
  return new LogDocument(appendLines(text ?? '', [...(text?.trim() ? [] : intro), '', ...table]));
}

/** The index of a column, which the table gains if it lacks it. Seen and Mechanism come as a pair. */
export function ensureColumn(table: LogTable, column: Column): number {
  const wanted: Column[] = column === 'seen' || column === 'mechanism' ? ['seen', 'mechanism'] : [column];
  for (const each of wanted) table.columns[each] ??= addColumn(table, HEADINGS[each]);
  return table.columns[column] ?? -1;
}

export function addColumn(table: LogTable, heading: string): number {
  const index = table.header.cells.length;
  table.header.insert(index, ` ${heading} `);
  table.rule?.insert(
    index,
    table.rule.cells[1]?.startsWith(' ') ? ` ${'-'.repeat(Math.max(heading.length, 3))} ` : '---',
  );
  for (const row of table.rows) row.insert(index, ' ');
  return index;
}

/** Lines in code fences and comments, where templates look like entries. */
function quotedLines(lines: readonly string[]): Set<number> {
  const plain = lines.map((line) => line.replace(/^\uFEFF|[\r\n]+$/g, ''));
  const quoted = new Set<number>();
  if (!plain.some((line) => /```|~~~|<!--/.test(line))) return quoted;
  let [index, offset] = [0, 0];
  blockParser.parse(plain.join('\n')).iterate({
    enter({ name, from, to }) {
      if (name !== 'FencedCode' && name !== 'CommentBlock') return;
      for (; index < plain.length && offset < to; offset += (plain[index++]?.length ?? 0) + 1) {
        if (offset + (plain[index]?.length ?? 0) >= from) quoted.add(index);
      }
    },
  });
  return quoted;
}
