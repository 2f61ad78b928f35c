// Our entries in a hook file, which may hold the user's own hooks and settings too.
import { isDeepStrictEqual } from 'node:util';
import { isRecord, type JsonPath, parseJsonc } from '../../project/jsonc';
import { APPEND, removeJson, setJson } from '../../project/jsonc-edit';
import { type HookDialect, launchedBy, type Moment, MOMENTS } from './hook-dialect';
import { fieldsOf } from './payload';

export interface Entry {
  /** The list that it stands in: `hooks.<event>`, or `hooks` itself. */
  readonly list: JsonPath;
  /** A hook, or a `{ matcher, hooks }` group of that one hook. */
  readonly member: object;
}

interface Found extends Entry {
  readonly at: JsonPath;
  /** In a group with hooks of the user's. */
  readonly isShared: boolean;
  /** The largest part of the file that holds this entry and nothing else. */
  readonly removable: JsonPath;
}

type Installer = Pick<HookDialect, 'install' | 'uninstall' | 'runsOurHooks'>;

export function groupedEntry(event: string, matcher: string | undefined, hook: object): Entry {
  return { list: ['hooks', event], member: { matcher, hooks: [hook] } };
}

/** `version` is what the format asks for beside `hooks`, if anything. */
export function installerOf(entryAt: (moment: Moment) => Entry, version?: string | number): Installer {
  const lacksVersion = (text: string) => version !== undefined && !('version' in fieldsOf(parseJsonc(text).value));
  return {
    runsOurHooks(text) {
      const found = findOurs(text);
      return !lacksVersion(text) && MOMENTS.map(entryAt).every((entry) => found.some((other) => isSame(other, entry)));
    },

    install(text) {
      const entries = MOMENTS.map(entryAt);
      const opened = lacksVersion(text ?? '') ? setJson(text ?? '', ['version'], version) : (text ?? '');
      return withoutStrays(entries.reduce(withEntry, opened), entries);
    },

    uninstall(text) {
      const rest = withoutStrays(text, []);
      return rest !== text && /^\s*\{\s*(?:"version"\s*:\s*[\w"]+\s*)?\}\s*$/.test(rest) ? null : rest;
    },
  };
}

/** An outdated entry is replaced where it stands: an agent may know the hooks after it by their positions. */
function withEntry(text: string, entry: Entry): string {
  const inList = findOurs(text).filter(({ list }) => isDeepStrictEqual(list, entry.list));
  if (inList.some((found) => isSame(found, entry))) return text;
  const outdated = inList.find(({ member, isShared }) => !isShared && momentOf(member) === momentOf(entry.member));
  return setJson(text, outdated?.at ?? [...entry.list, APPEND], entry.member);
}

/** Leaves one of each wanted entry, and no other of ours. */
function withoutStrays(text: string, wanted: readonly Entry[]): string {
  const found = findOurs(text);
  const kept = wanted.map((entry) => found.find((other) => isSame(other, entry)));
  const stray = found.findLast((entry) => !kept.includes(entry));
  return stray ? withoutStrays(removeJson(text, stray.removable), wanted) : text;
}

function findOurs(text: string): Found[] {
  const settings = parseJsonc(text).value;
  const hooks = isRecord(settings) ? settings.hooks : undefined;
  const lists: [JsonPath, unknown][] = isRecord(hooks)
    ? Object.entries(hooks).map(([event, members]) => [['hooks', event], members])
    : [[['hooks'], hooks]];
  return lists.flatMap(([list, listed]) => {
    const members: unknown[] = Array.isArray(listed) ? listed : [];
    return members.flatMap((member, index) => {
      if (!isRecord(member)) return [];
      const at = [...list, index];
      const whole = members.length > 1 ? at : lists.length > 1 ? list : ['hooks'];
      const group: unknown[] = Array.isArray(member.hooks) ? member.hooks : [member];
      const isShared = group.length > 1;
      return group.flatMap((hook, position) => {
        if (!momentOf(hook)) return [];
        const own = isShared ? { ...member, hooks: [hook] } : member;
        return { list, at, member: own, isShared, removable: isShared ? [...at, 'hooks', position] : whole };
      });
    });
  });
}

/** Where our entry stands, by the list and the position in it and in its group. */
export function positionOf(text: string, entry: Entry): [index: number, position: number] | undefined {
  const found = findOurs(text).find((other) => isSame(other, entry));
  return found && [Number(found.at.at(-1)), found.isShared ? Number(found.removable.at(-1)) : 0];
}

function momentOf(member: unknown): string | undefined {
  if (!isRecord(member)) return undefined;
  const inner: unknown = Array.isArray(member.hooks) ? member.hooks[0] : member.action;
  return launchedBy(member.command ?? member.bash)?.moment ?? momentOf(inner);
}

/** As JSON, where a member that is undefined is no member, and objects have no prototypes to differ in. */
function isSame(a: Entry, b: Entry): boolean {
  const plain = ({ list, member }: Entry): unknown => JSON.parse(JSON.stringify([list, member]));
  return isDeepStrictEqual(plain(a), plain(b));
}
