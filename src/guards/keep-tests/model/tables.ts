import type { Bindings } from '../code/bindings';
import { chainOf, type Code, contains, NOTHING, partOf, visitAll } from '../code/code';
import type { Table, Words } from './test-case';

export const NO_TABLE: Table = { rows: [], isOpen: false };

const KEEPS_ROWS = /^(?:entries|items|values|keys|iter|into_iter|enumerate|stream|copied|cloned|sorted|list|map)$/;
const LISTS_ROWS = /^(?:of|asList)$/;

export function wordsOf(bindings: Bindings, ...codes: readonly Code[]): Words {
  const [names, values, bound] = [new Set<string>(), new Set<string>(), new Set<string>()];
  const members = new Set<string>();
  for (const code of codes) {
    visitAll(code, (part) => {
      const { kind, name, parameters = [] } = part;
      const value = kind === 'name' ? bindings.valueOf(part) : part;
      if (value.kind === 'literal' || value.kind === 'string') values.add(value.name);
      if (kind === 'name') names.add(name);
      if (kind === 'member' || kind === 'pair') members.add(name);
      for (const parameter of parameters) if (parameter !== '_') bound.add(parameter);
      if (parameters.includes('_')) members.add('_');
    });
  }
  return { names: new Set([...[...names].filter((name) => !bound.has(name)), ...members]), values };
}

/** A row that is written as text has its values between commas or bars. */
function cellsOf(row: Code): Code[] {
  if (row.kind !== 'string' || !/[,|]/.test(row.name)) return [row];
  return row.name.split(/[,|]/).map((cell) => ({ ...row, name: cell.replace(/^[\s${'"]+|[\s}'"]+$/g, '') }));
}

export function tableFrom(bindings: Bindings, rows: readonly Code[]): Table {
  const isSkipped = (row: Code) =>
    contains(
      row,
      (part) =>
        (part.kind === 'member' && /^(?:skip|xfail)/.test(part.name)) ||
        (part.kind === 'pair' && /^skip$/i.test(part.name) && partOf(part, 0).name !== 'false'),
    );
  const running = rows.filter((row) => !isSkipped(row));
  return {
    rows: running.map((row) => ({ text: bindings.print(row), words: wordsOf(bindings, ...cellsOf(row)) })),
    isOpen: rows.some((row) => row.kind === 'name' && bindings.valueOf(row).kind === 'list'),
  };
}

/** The cases that a loop or a parametrised test runs over. */
export function tableOf(bindings: Bindings, over: Code, depth = 0): Table {
  const code = bindings.valueOf(over);
  const [first = NOTHING, ...args] = code.parts;
  const within = (inner: Code) => (depth < 5 ? tableOf(bindings, inner, depth + 1) : NO_TABLE);
  if (code.kind === 'list' || code.kind === 'record') return tableFrom(bindings, code.parts);
  if (code.kind === 'string') return textTable(bindings, code);
  if (code.kind === 'function') return within(returnedBy(code));
  const name = code.kind === 'call' ? (chainOf(code).at(-1)?.name ?? '') : '';
  if (LISTS_ROWS.test(name)) return tableFrom(bindings, args);
  if (KEEPS_ROWS.test(name)) return within(args[0] && args[0].kind !== 'function' ? args[0] : partOf(first, 0));
  const isSliced = code.kind === 'other' && /^(?:index|Slice\w*|IndexExpression)$/.test(code.name);
  if (isSliced || /^(?:slice|filter|take|skip|limit)$/.test(name)) {
    // Which rows are left is not known, only that some are cut.
    const whole = within(isSliced ? first : partOf(first, 0));
    return { ...whole, rows: whole.rows.slice(0, -1) };
  }
  return code.kind === 'call' && bindings.valueOf(first).kind === 'function'
    ? within(first)
    : { rows: [], isOpen: true };
}

function returnedBy(code: Code): Code {
  const last = partOf(partOf(code, 0), -1);
  return last.kind === 'exit' ? partOf(last, 0) : last;
}

/** A template or a text block has a row on each line. */
function textTable(bindings: Bindings, code: Code): Table {
  const lines = code.name.split('\n').filter((line) => line.trim() !== '');
  return tableFrom(
    bindings,
    lines.map((line) => ({ ...NOTHING, kind: 'string', name: line.replace(/\s+/g, ' ').trim() })),
  );
}

export function joinTables(tables: readonly Table[]): Table {
  return { rows: tables.flatMap(({ rows }) => rows), isOpen: tables.some(({ isOpen }) => isOpen) };
}
