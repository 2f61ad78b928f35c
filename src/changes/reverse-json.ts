import { isDeepStrictEqual } from 'node:util';
import { isRecord, type JsonPath, parseJsonc } from '../project/jsonc';
import { removeJson, setJson } from '../project/jsonc-edit';

/**
 * Takes back the entries that differ between two earlier texts, such as one guard or one event's hooks.
 * Undefined where one of them has been edited since.
 */
export function reverseJson(now: string, before: string, after: string): string | undefined {
  const [old, written, current] = [before, after, now].map((text) => parseJsonc(text).value);
  if (!isRecord(old) || !isRecord(written) || !isRecord(current)) return undefined;
  const isSame = (a: unknown, b: unknown, path: JsonPath) => isDeepStrictEqual(valueAt(a, path), valueAt(b, path));
  const changed = entryPaths(old, written).filter((path) => !isSame(old, written, path));
  const standing = changed.filter((path) => !isSame(old, current, path));
  if (!standing.every((path) => isSame(written, current, path))) return undefined;

  const reversed = standing.reduce((text, path) => {
    const value = valueAt(old, path);
    return value === undefined ? removeJson(text, path) : setJson(text, path, value);
  }, now);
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
