import { findNode, parseJsonc } from '../../project/jsonc';
import { APPEND, setJson } from '../../project/jsonc-edit';

const DENY = ['permissions', 'deny'];

/** Adds to `permissions.deny` of a JSON file those entries that it lacks. */
export function withDenied(text: string, entries: readonly string[]): string {
  const present = findNode(parseJsonc(text).tree, DENY);
  if (!present) return setJson(text, DENY, entries);
  return entries
    .filter((entry) => !present.children?.some(({ value }) => value === entry))
    .reduce((json, entry) => setJson(json, [...DENY, APPEND], entry), text);
}
