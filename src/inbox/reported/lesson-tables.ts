import { fromCell, saysNothing } from '../../misses/cell-text';
import { findColumns } from '../../misses/columns';
import { TableRow } from '../../misses/table-row';
import { dayIn, type Lesson, lessonOf, roleOf } from './lesson-fields';
import type { Block } from './lesson-sections';

/** A table of lessons says what went wrong, and also when, why or what to do. A legend does not. */
export function lessonsInTable({ text, line }: Block): Lesson[] {
  const [header, , ...rows] = text.split('\n').map((row, index) => new TableRow(row, line + index));
  if (!header) return [];
  const roles = header.cells.map(roleOf);
  const asMissLog = findColumns(header, rows);
  if (asMissLog?.what !== undefined) roles[asMissLog.what] = 'what';
  if (asMissLog?.fix !== undefined) roles[asMissLog.fix] = 'fix';
  const known = new Set(roles.filter(Boolean));
  if (!asMissLog && !(known.size > 1 && (known.has('what') || known.has('rule')))) return [];
  return rows.flatMap((row) => {
    const fields = roles
      .map((role, index) => ({ role, text: fromCell(row.get(index)), line: row.line }))
      .filter((field) => field.role && !saysNothing(field.text));
    return lessonOf('', fields, row.line, dayIn(row.get(asMissLog?.seen)));
  });
}
