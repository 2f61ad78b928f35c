// Each line names its own measures. With a column for each, a new measure would change every line, and a merge
// would put numbers under the wrong heading.
import { TableRow } from '../misses/table-row';
import { parseDay } from '../project/dates';
import { MisslogError } from '../project/errors';
import { appendLines, splitLines } from '../project/lines';
import { orNothing } from '../project/or-nothing';
import type { Problem } from '../project/problem';

export const HISTORY_PATH = 'docs/drift-history.md';

const VERSION = 1;
const HEADER = ['| When (UTC) | Commit | Measures |', '|---|---|---|'];
const OPENING = [
  '# Drift history',
  '',
  `<!-- Misslog drift history, version ${VERSION} -->`,
  '',
  'Each run of `misslog drift` adds one line. Lower is better, unless the line says otherwise.',
];
const NUMBER = /^[-+]?(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?(?:e[-+]?\d+)?(?=\s*%?\s*(?:\(|$))/i;
/** A semicolon within parentheses parts nothing. */
const ENTRY = /(?:\([^()]*\)|[^;])+/g;
/** One that was left open is not closed by the next. */
const COMMENT = /<!--(?:(?!<!--)[^])*?-->/g;

export type Better = 'lower' | 'higher';

export interface Reading {
  readonly id: string;
  /** Null where it was not measured, which is never the same as 0. */
  readonly value: number | null;
  readonly better: Better;
  /** Why it was not measured. */
  readonly reason?: string;
}

export interface RecordedRun {
  /** An ISO time in UTC. */
  readonly at: string;
  readonly commit: string | null;
  readonly readings: readonly Reading[];
}

/** The runs, oldest first, from both sides of any merge conflict. */
export function parseHistory(text: string): { runs: (RecordedRun & { line: number })[]; problems: Problem[] } {
  const problems: Problem[] = [];
  const report = (line: number, message: string) =>
    problems.push({ path: HISTORY_PATH, line, severity: 'warning', message });
  const tooNew = whyTooNew(text);
  if (tooNew) return { runs: [], problems: [{ path: HISTORY_PATH, line: 1, severity: 'error', message: tooNew }] };

  let columns = { when: 0, commit: 1, measures: 2 };
  const runs = visibleLines(text).flatMap((content, index) => {
    const row = new TableRow(content, index + 1);
    if (content.startsWith('<<<<<<<')) report(row.line, 'A merge conflict is left here. Keep the lines of both sides.');
    columns = columnsOf(row) ?? columns;
    const when = row.get(columns.when);
    if (row.cells.length < 2 || !/^\W*\d{4}\D\d/.test(when)) return [];
    const at = parseTime(when);
    if (!at) {
      report(row.line, `"${when}" is not a date such as 2027-01-04 09:30, so this line is left out.`);
      return [];
    }
    const entries = row.get(columns.measures).match(ENTRY) ?? [];
    const readings = entries.flatMap((entry) => {
      const reading = parseReading(entry);
      if (!reading && entry.trim()) report(row.line, `"${entry.trim()}" is not a measure such as "dead-code: 3".`);
      return reading ?? [];
    });
    return [{ at, commit: /\b[\da-f]{7,64}\b/.exec(row.get(columns.commit))?.[0] ?? null, readings, line: row.line }];
  });
  return { runs: runs.sort((a, b) => a.at.localeCompare(b.at)), problems };
}

/** Adds one line at the end of the table, and leaves every other as it is. */
export function withRun(text: string | null, { at, commit, readings }: RecordedRun): string {
  const tooNew = whyTooNew(text ?? '');
  if (tooNew) throw new MisslogError(`${HISTORY_PATH}: ${tooNew}`);
  const cells = {
    when: at.slice(0, 19).replace('T', ' '),
    commit: commit ?? '-',
    measures: readings.map(formatReading).join('; '),
  };
  const [lines, visible] = [splitLines(text ?? ''), visibleLines(text ?? '')];
  const start = visible.findLastIndex((line) => columnsOf(new TableRow(line, 0)));
  const header = new TableRow(visible[start] ?? '', 0);
  const columns = columnsOf(header);
  if (!columns) {
    const opening = text?.trim() ? [...(versionOf(text) ? [] : OPENING.slice(1, 3)), ''] : [...OPENING, ''];
    return appendLines(text ?? '', [...opening, ...HEADER, `| ${Object.values(cells).join(' | ')} |`]);
  }
  const names = ['when', 'commit', 'measures'] as const;
  const row = header.cells.map((_, index) => {
    const name = names.find((each) => columns[each] === index);
    return name ? cells[name] : '';
  });
  const after = visible.findIndex((line, index) => index > start && !/\||^[<=>]{7}/.test(line));
  const end = pastComments(lines, after < 0 ? lines.length : after);
  return appendLines(lines.slice(0, end).join(''), [`| ${row.join(' | ')} |`]) + lines.slice(end).join('');
}

/** Undefined for a row that is no header. Where a person has renamed the dates' column, it is the first. */
function columnsOf({ cells }: TableRow) {
  const columnOf = (name: RegExp) => cells.findIndex((cell) => name.test(cell.trim()));
  const [when, measures] = [Math.max(columnOf(/^(?:when|date)/i), 0), columnOf(/^measures$/i)];
  return measures >= 0 && measures !== when ? { when, commit: columnOf(/^commit/i), measures } : undefined;
}

const versionOf = (text: string) => Number(/<!--\s*Misslog drift history, version (\d+)/i.exec(text)?.[1] ?? 0);

function whyTooNew(text: string): string | undefined {
  const version = versionOf(text);
  return version > VERSION ? `This history has version ${version}, which needs a newer Misslog.` : undefined;
}

/** A run that someone has commented out no longer counts. */
function visibleLines(text: string): string[] {
  return splitLines(text.replace(COMMENT, (comment) => comment.replace(/[^\r\n]/g, ' ')));
}

/** A comment may start on the table's last line and run on. */
function pastComments(lines: readonly string[], end: number): number {
  const text = lines.join('');
  let offset = lines.slice(0, end).join('').length;
  for (const { 0: comment, index } of text.matchAll(COMMENT))
    while (index < offset && offset < index + comment.length) offset += lines[end++]?.length ?? Infinity;
  return end;
}

function parseTime(cell: string): string | undefined {
  const [, date = '', hour = '0', minute = '00', second = '00'] =
    /(\d{4}\D\d\d?\D\d\d?)(?:[ T]+(\d\d?):(\d\d)(?::(\d\d))?)?/.exec(cell) ?? [];
  return orNothing(() => new Date(`${parseDay(date)}T${hour.padStart(2, '0')}:${minute}:${second}Z`).toISOString());
}

function parseReading(entry: string): Reading | undefined {
  const [, name = '', said = ''] =
    /^([^:]+):(.*)$/s.exec(
      entry
        .replace(/[*`\\]/g, '')
        .replace(/\s/g, ' ')
        .trim(),
    ) ?? [];
  const id = orNothing(() => decodeURIComponent(name.trim())) ?? name.trim();
  const better = /higher is better/i.test(said) ? 'higher' : 'lower';
  const number = NUMBER.exec(said.trim())?.[0];
  if (number) return { id, value: Number(number.replaceAll(',', '')), better };
  if (!/^\s*(?:not measured|n\/a|[-–—?]\s*$)/i.test(said)) return undefined;
  const reason = /^[^(]*\((.*)\)/.exec(said)?.[1];
  return { id, value: null, better, ...(reason ? { reason } : {}) };
}

function formatReading({ id, value, better, reason }: Reading): string {
  const name = id.replace(/[^\P{ASCII}\w ./-]|^[ _]|(?<=\W)_|[ _]$|\p{Z}(?<! )/gu, (char) =>
    Buffer.from(char).toString('hex').replace(/../g, '%$&'),
  );
  if (value !== null) return `${name}: ${value}${better === 'higher' ? ' (higher is better)' : ''}`;
  return `${name}: not measured${reason ? ` (${reason.replace(/[^\p{L}\p{N},.'"/-]+/gu, ' ').trim()})` : ''}`;
}
