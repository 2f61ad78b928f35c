import { isDeepStrictEqual } from 'node:util';
import { isRecord, type JsonPath, parseJsonc } from '../project/jsonc';
import { removeJson, setJson } from '../project/jsonc-edit';

/**
 * Takes back the entries that differ between two earlier texts, such as one guard or one event's hooks.
 * Undefined where one of them has been edited since.
 */
export function reverseJson(
  now: string,
  before: string,
  after: string,
  onlySections?: readonly string[],
): string | undefined {
  const [old, written, current] = [before, after, now].map((text) => parseJsonc(text).value);
  if (!isRecord(old) || !isRecord(written) || !isRecord(current)) return undefined;
  const isSame = (a: unknown, b: unknown, path: JsonPath) => isDeepStrictEqual(valueAt(a, path), valueAt(b, path));
  const standing = entryPaths(old, written)
    .filter(([section]) => onlySections?.includes(String(section)) ?? true)
    .filter((path) => !isSame(old, written, path) && !isSame(old, current, path));

  let reversed = now;
  for (const path of standing) {
    const [from, to, since] = [old, written, current].map((json) => valueAt(json, path));
    if (isDeepStrictEqual(to, since)) {
      reversed = from === undefined ? removeJson(reversed, path) : setJson(reversed, path, from);
    } else if (isWordList(to) && isWordList(since) && (from === undefined || isWordList(from))) {
      const isGained = (word: string) => to.includes(word) && !from?.includes(word);
      const places = since.flatMap((word, index) => (isGained(word) ? [index] : []));
      reversed = places.reduceRight((text, index) => removeJson(text, [...path, index]), reversed);
    } else return undefined;
  }
  const left = parseJsonc(reversed).value;
  const emptied = Object.keys(written).filter((key) => !(key in old) && isEmptyRecord(valueAt(left, [key])));
  return emptied.reduce((text, key) => removeJson(text, [key]), reversed);
}

/** Each member of a section, and each top-level value that is no section. */
function entryPaths(old: Record<string, unknown>, written: Record<string, unknown>): JsonPath[] {
  return Object.keys({ ...old, ...written }).flatMap((key) => {
    const [from = {}, to = {}] = [old[key], written[key]];
    return isRecord(from) && isRecord(to) ? Object.keys({ ...from, ...to }).map((id) => [key, id]) : [[key]];
  });
}

function valueAt(json: unknown, path: JsonPath): unknown {
  return path.reduce((value, key) => (isRecord(value) ? value[key] : undefined), json);
}

function isEmptyRecord(value: unknown): boolean {
  return isRecord(value) && Object.keys(value).length === 0;
}

/** Such as deny rules, each of which stands by itself. */
function isWordList(value: unknown): value is string[] {
  return Array.isArray(value) && value.every((each) => typeof each === 'string');
}
