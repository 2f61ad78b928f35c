// Our entries in a settings file of the form `hooks.<event>[].hooks[]`, which holds the user's own hooks too.
import { isDeepStrictEqual } from 'node:util';
import { isRecord, type JsonPath, parseJsonc } from '../../project/jsonc';
import { APPEND, removeJson, setJson } from '../../project/jsonc-edit';
import { launchedBy } from './hook-dialect';

export interface GroupedEntry {
  readonly event: string;
  readonly matcher: string | undefined;
  readonly hook: object;
}

interface Found extends GroupedEntry {
  /** The largest part of the file that holds this entry and nothing else. */
  readonly removable: JsonPath;
}

export function hasEntries(text: string, entries: readonly GroupedEntry[]): boolean {
  const found = findOurs(text).map(({ event, matcher, hook }) => ({ event, matcher, hook: { ...hook } }));
  return entries.every((entry) => found.some((other) => isDeepStrictEqual(other, entry)));
}

export function withEntries(text: string | null, entries: readonly GroupedEntry[]): string {
  if (text && hasEntries(text, entries) && findOurs(text).length === entries.length) return text;
  return entries.reduce(
    (merged, { event, matcher, hook }) => setJson(merged, ['hooks', event, APPEND], { matcher, hooks: [hook] }),
    removeOurs(text ?? ''),
  );
}

export function withoutEntries(text: string): string | null {
  const rest = removeOurs(text);
  return rest !== text && /^\s*\{\s*\}\s*$/.test(rest) ? null : rest;
}

function removeOurs(text: string): string {
  const last = findOurs(text).at(-1);
  return last ? removeOurs(removeJson(text, last.removable)) : text;
}

function findOurs(text: string): Found[] {
  const settings = parseJsonc(text).value;
  const events = Object.entries(isRecord(settings) && isRecord(settings.hooks) ? settings.hooks : {});
  return events.flatMap(([event, listed]) => {
    const groups: unknown[] = Array.isArray(listed) ? listed : [];
    return groups.flatMap((group, index) => {
      if (!isRecord(group) || !Array.isArray(group.hooks)) return [];
      const hooks: unknown[] = group.hooks;
      const matcher = typeof group.matcher === 'string' ? group.matcher : undefined;
      const depth = hooks.length > 1 ? 5 : groups.length > 1 ? 3 : events.length > 1 ? 2 : 1;
      return hooks.flatMap((hook, position) => {
        const removable = ['hooks', event, index, 'hooks', position].slice(0, depth);
        return isRecord(hook) && launchedBy(hook.command) ? [{ event, matcher, hook, removable }] : [];
      });
    });
  });
}
