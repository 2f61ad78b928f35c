import path from 'node:path';
import { messageOf } from '../project/errors';
import { lineAt } from '../project/lines';
import type { Problem } from '../project/problem';
import type { Project } from '../project/project';
import { readText } from '../project/text-file';
import { cellOf, type Entry, entriesOf, isBlank, isLabelled, type Miss } from './entries';
import { LogDocument } from './log-document';
import { planMerge } from './merge-log';
import { readTimes } from './times';

export interface MissLog {
  readonly path: string;
  readonly misses: readonly Miss[];
  readonly problems: readonly Problem[];
}

export function readMissLog(project: Project, logPath: string): MissLog {
  const problem = (line: number, message: string, severity: Problem['severity'] = 'error'): Problem => {
    return { path: logPath, line, severity, message };
  };
  let text: string;
  try {
    text = readText(path.join(project.root, logPath)) ?? '';
  } catch (error) {
    return { path: logPath, misses: [], problems: [problem(1, messageOf(error))] };
  }

  const document = new LogDocument(text);
  const entries = entriesOf(document);
  const repair = { title: 'Merge the log by row', edits: () => planMerge(project, logPath) };
  const problems: Problem[] = [];
  if (document.conflictLine) {
    problems.push({ ...problem(document.conflictLine, 'The miss log has a merge conflict.'), repair });
  } else {
    for (const { miss } of repeatedNumbers(entries)) {
      problems.push({ ...problem(miss.line, `Two rows have the number ${miss.id}.`), repair });
    }
  }
  for (const { miss } of entries.filter(hasSurplusCells)) problems.push(problem(miss.line, SURPLUS_CELLS, 'warning'));
  for (const place of document.tables.flatMap((table) => table.rows.map((row) => ({ table, row })))) {
    if (!isLabelled(place) || isBlank(place)) continue;
    problems.push(
      problem(place.row.line, `This row is not read as a miss, as "${cellOf(place, 'id')}" is no number.`, 'info'),
    );
  }
  if (text.includes('\uFFFD')) {
    problems.push(
      problem(lineAt(text, text.indexOf('\uFFFD')), 'This line is not valid UTF-8. Save the log as UTF-8.', 'warning'),
    );
  }
  if (document.tables.length === 0 && text.trim() !== '') {
    problems.push(problem(1, NO_TABLE, 'info'));
  }
  return { path: logPath, misses: entries.map(({ miss }) => miss), problems };
}

const NO_TABLE = 'Misses are read from a table with columns such as "#" and "What happened", and this file has none.';

export const SURPLUS_CELLS = 'This row has more cells than the header. Write a | in its text as \\|.';

export function hasSurplusCells({ table, row }: Entry): boolean {
  const surplus = row.cells.slice(table.header.cells.length);
  // An empty cell too many is harmless, unless a stray pipe has pushed other text under Times.
  const times = cellOf({ table, row }, 'times');
  const isShifted = times !== '' && readTimes(times).count === undefined;
  return surplus.some((cell) => isShifted || cell.trim() !== '');
}

function repeatedNumbers(entries: readonly Entry[]): Entry[] {
  const taken = new Set<number>();
  return entries.filter(({ miss }) => taken.size === taken.add(miss.id).size);
}
