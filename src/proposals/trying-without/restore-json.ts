// `byLines` is the text with the old lines back in place, comments and all. It is taken where it means the right thing.
import { isDeepStrictEqual } from 'node:util';
import type { Item } from '../../harness/item';
import { MisslogError } from '../../project/errors';
import { isRecord, type JsonPath, parseJsonc } from '../../project/jsonc';
import { APPEND, removeJson, setJson } from '../../project/jsonc-edit';

export function withEntryBack(
  { id, kind }: Pick<Item, 'id' | 'kind'>,
  before: string,
  now: string,
  byLines?: string,
): string {
  const at = [`${kind}s`, id];
  const [old, present] = [before, now].map((text) => memberOf(memberOf(read(text, id), `${kind}s`), id));
  if (present === undefined) {
    const added = setJson(now, at, old);
    return byLines !== undefined && isDeepStrictEqual(parseJsonc(byLines).value, read(added, id)) ? byLines : added;
  }
  if (memberOf(present, 'mode') !== 'observe') return now;
  const mode = memberOf(old, 'mode');
  return mode === undefined ? removeJson(now, [...at, 'mode']) : setJson(now, [...at, 'mode'], mode);
}

export function withHookBack(before: string, after: string, now: string, byLines?: string): string {
  const [hook, present] = [goneFrom(parseJsonc(before).value, parseJsonc(after).value), read(now, 'the hook')];
  if (holds(present, hook)) return now;
  const patched = parseJsonc(byLines ?? '').value;
  return byLines !== undefined && holds(patched, hook) && holds(patched, present)
    ? byLines
    : withPart(now, [], present, hook);
}

function read(text: string, what: string): unknown {
  const { value, syntaxError } = parseJsonc(text);
  if (syntaxError)
    throw new MisslogError(`The file for ${what} is not valid JSON at line ${syntaxError.line}. Mend that first.`);
  return value;
}

function memberOf(value: unknown, key: string): unknown {
  return isRecord(value) ? value[key] : undefined;
}

/** The part that `after` lacks, within all that leads to it. A group keeps its matcher. */
function goneFrom(before: unknown, after: unknown, isGroup = false): unknown {
  if (Array.isArray(before) && Array.isArray(after)) {
    const index = before.findIndex((member, position) => !isDeepStrictEqual(member, after[position]));
    return [before.length > after.length ? before[index] : goneFrom(before[index], after[index], true)];
  }
  if (!isRecord(before) || !isRecord(after)) return before;
  return Object.fromEntries(
    Object.entries(before).flatMap(([key, member]) => {
      if (!isDeepStrictEqual(member, after[key])) return [[key, goneFrom(member, after[key])]];
      return isGroup ? [[key, member]] : [];
    }),
  );
}

function holds(whole: unknown, part: unknown): boolean {
  if (Array.isArray(part))
    return Array.isArray(whole) && part.every((member) => whole.some((each) => holds(each, member)));
  if (isRecord(part)) return Object.entries(part).every(([key, member]) => holds(memberOf(whole, key), member));
  return whole === part;
}

/** A hook goes to the end of its list, where it moves no other. */
function withPart(text: string, at: JsonPath, present: unknown, part: unknown): string {
  if (present === undefined || present === null) return setJson(text, at, part);
  if (Array.isArray(part))
    return part
      .filter((member) => !holds(present, [member]))
      .reduce<string>((json, member) => setJson(json, [...at, APPEND], member), text);
  if (!isRecord(part)) return text;
  return Object.entries(part).reduce(
    (json, [key, member]) => withPart(json, [...at, key], memberOf(present, key), member),
    text,
  );
}
