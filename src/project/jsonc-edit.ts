// jsonc-parser's own `modify` reformats a member's neighbours and moves their comments. These edits touch nothing else.
import type { Node } from 'jsonc-parser';
import { MisslogError } from './errors';
import { findNode, type JsonPath, parseJsonc } from './jsonc';
import { appendLines, lineEndOf } from './lines';

/** Stands for "after the last element" at the end of a path. */
export const APPEND = -1;

const COMMA_AHEAD = /^(?:\s|\/\/.*[\r\n]|\/\*(?:(?!\*\/)[^])*\*\/)*,/;
const LINE_WIDTH = 100;

/** Sets the value at a path, creating the objects and arrays on the way. */
export function setJson(text: string, path: JsonPath, value: unknown): string {
  const key = path.at(-1);
  const existing = key === APPEND ? undefined : nodeAt(text, path);
  if (existing) {
    const written = format(text, value, indentAt(text, existing.offset));
    return splice(text, existing.offset, existing.length, written);
  }
  if (key === undefined) return appendLines(text, [format(text, value, '')]);
  const parentPath = path.slice(0, -1);
  const parent = nodeAt(text, parentPath);
  if (!parent) return setJson(text, parentPath, typeof key === 'number' ? [value] : { [key]: value });
  const wanted = typeof key === 'number' ? 'array' : 'object';
  if (parent.type !== wanted) throw new MisslogError(`${parentPath.join('.') || 'The file'} is not an ${wanted}.`);
  return addMember(text, parent, typeof key === 'number' ? '' : `${JSON.stringify(key)}: `, value);
}

export function removeJson(text: string, path: JsonPath): string {
  const node = nodeAt(text, path);
  const member = node?.parent?.type === 'property' ? node.parent : node;
  if (!member?.parent) return text;
  const removed = removeMember(text, member.parent, member);
  // A key may stand twice.
  return member.type === 'property' ? removeJson(removed, path) : removed;
}

function removeMember(text: string, parent: Node, member: Node): string {
  const before = text.slice(0, member.offset);
  const after = text.slice(endOf(member));
  // Joining the next line to a line comment would swallow it.
  const endsLine = /^[ \t]*,?[ \t]*[\r\n]/.test(after);
  const ownLine = endsLine ? /\r?\n[ \t]*$/.exec(before) : null;
  const start = ownLine?.index ?? before.search(/[ \t]*$/);
  const comma = COMMA_AHEAD.exec(after)?.[0];
  const withoutComma = comma ? splice(after, comma.length - 1, 1, '') : after;
  const rest = ownLine ? withoutComma.replace(/^[ \t]+/, '') : withoutComma;
  const previous = parent.children?.[parent.children.indexOf(member) - 1];
  const kept = text.slice(0, start);
  if (!previous && /[{[]$/.test(kept) && /^\s*[}\]]/.test(rest)) return kept + rest.trimStart();
  if (!previous && /^[ \t]*[^\s/]/.test(rest)) return before + rest.trimStart();
  if (comma || !previous) return kept + rest;
  const lastComma = endOf(previous) + (COMMA_AHEAD.exec(text.slice(endOf(previous)))?.[0].length ?? 0) - 1;
  return splice(kept, lastComma, 1, '') + rest;
}

function addMember(text: string, parent: Node, label: string, value: unknown): string {
  const last = parent.children?.at(-1);
  const close = endOf(parent) - 1;
  const contentEnd = text.slice(0, close).trimEnd().length;
  const outer = indentAt(text, parent.offset);
  const closesOnOwnLine = /[\r\n]/.test(text.slice(contentEnd, close));
  const trailingComma = (last && COMMA_AHEAD.exec(text.slice(endOf(last), close))?.[0]) ?? '';
  if (last && !closesOnOwnLine) {
    const member = label + inline(value);
    return splice(text, endOf(last) + trailingComma.length, 0, trailingComma ? ` ${member},` : `, ${member}`);
  }

  const indent = last ? indentAt(text, last.offset) : outer + indentUnit(text);
  const line = `${lineEndOf(text)}${indent}${label}${format(text, value, indent, label.length)}${trailingComma.slice(-1)}`;
  const added = closesOnOwnLine
    ? splice(text, contentEnd + text.slice(contentEnd).search(/[\r\n]/), 0, line)
    : splice(text, contentEnd, close - contentEnd, `${line}${lineEndOf(text)}${outer}`);
  return last && !trailingComma ? splice(added, endOf(last), 0, ',') : added;
}

/** Writes a value as a person would: on one line where it is short, otherwise a member to a line. */
function format(text: string, value: unknown, indent: string, labelWidth = 0): string {
  const short = inline(value);
  const fits = indent !== '' && indent.length + labelWidth + short.length <= LINE_WIDTH;
  const members = membersOf(value);
  if (fits || members.length === 0) return short;
  const [inner, end] = [indent + indentUnit(text), lineEndOf(text)];
  const lines = members.map(([label, member]) => inner + label + format(text, member, inner, label.length));
  return `${short.charAt(0)}${end}${lines.join(`,${end}`)}${end}${indent}${short.slice(-1)}`;
}

function inline(value: unknown): string {
  const members = membersOf(value).map(([label, member]) => label + inline(member));
  if (members.length === 0) return JSON.stringify(value);
  return Array.isArray(value) ? `[${members.join(', ')}]` : `{ ${members.join(', ')} }`;
}

function membersOf(value: unknown): [label: string, value: unknown][] {
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value)
    .filter(([, member]) => member !== undefined)
    .map(([key, member]) => [Array.isArray(value) ? '' : `${JSON.stringify(key)}: `, member]);
}

function nodeAt(text: string, path: JsonPath): Node | undefined {
  const { tree, syntaxError } = parseJsonc(text);
  if (syntaxError) throw new MisslogError(`Line ${syntaxError.line}: ${syntaxError.message}`);
  return findNode(tree, path);
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset) + 1))?.[0] ?? '';
}

function indentUnit(text: string): string {
  return /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
}

function endOf(node: Node): number {
  return node.offset + node.length;
}

function splice(text: string, offset: number, length: number, insert: string): string {
  return text.slice(0, offset) + insert + text.slice(offset + length);
}
