// Cutting one hook out of a file's text, so that every other byte stays.
import { isDeepStrictEqual } from 'node:util';
import { isCollection, isMap, isNode, parseDocument } from 'yaml';
import { isRecord, type JsonPath } from '../../project/jsonc';
import { removeJson } from '../../project/jsonc-edit';
import { orNothing } from '../../project/or-nothing';

export type Span = readonly [start: number, end: number];

const SAYS_NOTHING = /^\s*\{\s*(?:(?:"version"\s*:\s*[\w".]+|"hooks"\s*:\s*[[{]\s*[\]}])\s*,?\s*)*\}\s*$/;

/** The largest part around a hook that holds nothing else, and whose path has at least `depth` keys. */
export function aloneUpTo(json: unknown, at: JsonPath, depth: number): JsonPath {
  const holder = at.slice(0, -1).reduce((value, key) => (value as Record<string, unknown>)[key], json) as object;
  // A group's matcher is of no use without its hooks.
  const above = at.slice(0, at.length > 3 ? 3 : -1);
  return above.length >= depth && Object.keys(holder).length === 1 ? aloneUpTo(json, above, depth) : at;
}

export function withoutJsonHook(text: string, at: JsonPath): string | null {
  const rest = removeJson(text, at);
  return SAYS_NOTHING.test(rest) ? null : rest;
}

/** For a member of the front matter. */
export function withoutYamlMember(text: string, at: JsonPath): string | undefined {
  const frontMatterOf = (whole: string) =>
    parseDocument(/^\uFEFF?---[^]*?[\r\n](?=---)/.exec(whole)?.[0] ?? '', { logLevel: 'silent' });
  const document = frontMatterOf(text);
  const [holder, node] = [document.getIn(at.slice(0, -1), true), document.getIn(at, true)];
  if (!isCollection(holder) || !isNode(node) || !node.range) return undefined;
  const key = isMap(holder) ? holder.items.find(({ value }) => value === node)?.key : undefined;
  const [start, end] = [(isNode(key) ? key : node).range?.[0] ?? 0, node.range[1]];
  const lead = text.slice(0, start).search(/(?<=[\r\n])[ \t]*(?:-\s+)?$/);
  const tail = /[\r\n]/.test(text.charAt(end - 1)) ? 0 : (/^.*\r?\n/.exec(text.slice(end))?.[0].length ?? 0);
  const spans = holder.flow ? withComma(text, [start, end]) : [[lead, end + tail] as const];
  return cutOut(text, spans, at, (whole) => {
    const parsed = frontMatterOf(whole);
    return parsed.errors.length === 0 ? parsed.toJS() : undefined;
  });
}

/** A member of a list on one line goes with the comma after it, or else with the one before it. */
export function withComma(text: string, [start, end]: Span): Span[] {
  const [before, after] = [/,\s*$/.exec(text.slice(0, start)), /^\s*,\s*/.exec(text.slice(end))];
  return [after ? [start, end + after[0].length] : [before?.index ?? start, end]];
}

/** Cuts the first of the spans after which the text means what it did, apart from that one member. */
export function cutOut(
  text: string,
  spans: readonly Span[],
  at: JsonPath,
  parse: (text: string) => unknown,
): string | undefined {
  const wanted = orNothing(() => meaningOf(parse(text), at));
  if (wanted === undefined) return undefined;
  return spans
    .map(([start, end]) => text.slice(0, start) + text.slice(end))
    .find((rest) => orNothing(() => isDeepStrictEqual(meaningOf(parse(rest)), wanted)));
}

/** A key whose value is empty means as much as no key. */
function meaningOf(value: unknown, [key, ...below]: JsonPath = []): unknown {
  if (!Array.isArray(value) && (!isRecord(value) || value instanceof Date)) return value;
  const members = Object.entries(value)
    .filter(([name]) => key === undefined || below.length > 0 || name !== String(key))
    .map(([name, member]) => [name, meaningOf(member, name === String(key) ? below : [])] as const);
  if (Array.isArray(value)) return members.map(([, member]) => member);
  return Object.fromEntries(members.filter(([, member]) => !['[]', '{}'].includes(JSON.stringify(member))));
}
