import path from 'node:path';
import * as z from 'zod/mini';
import { isRecord, type JsonDocument, type JsonPath, parseJsonc } from '../../project/jsonc';
import { setJson } from '../../project/jsonc-edit';
import type { Problem } from '../../project/problem';
import { oneLine } from '../../project/wording';
import { launchedBy } from './hook-dialect';
import { type HarnessFile, ignored, problemIn, type Reading, rewrite } from './source';
import { aloneUpTo, withoutJsonHook } from './without-hook';

/** A file that lists hooks under `hooks.<event>`. */
export interface HookFormat {
  readonly agentName: string;
  /** Whether each event holds `{ matcher, hooks: [...] }` groups, and not the hooks themselves. */
  readonly grouped: boolean;
  /** Events that act on the exit status, then the others. */
  readonly blockingEvents: readonly string[];
  readonly otherEvents: readonly string[];
  readonly types: readonly (string | undefined)[];
  /** A settings file may well hold no hooks. A hook file without any is in no known form. */
  readonly holdsOtherSettings?: boolean;
  /** Keys beside the events that hold the agent's own settings. */
  readonly settingKeys?: readonly string[];
  readonly rootVariables?: readonly string[];
  /** Where the user's own hooks run, if not in the project. */
  readonly userHooksRunIn?: string;
  /** The agent remembers its trust in a hook by the hook's position, so a group must stay while others follow it. */
  readonly trustsByPosition?: boolean;
  /** Whether one bad entry makes the agent drop every hook in the file. */
  spoilsFile?(event: string, type: string | undefined): boolean;
}

const NOTE_KEY = /^[_$/]|^(?:comment|description)$/;

/** A field of the wrong type is dropped, so that the rest of an entry is still read. */
export const optionalText = z.catch(z.optional(z.string()), undefined);

const entrySchema = z.object({
  type: optionalText,
  matcher: optionalText,
  command: optionalText,
  bash: optionalText,
  linux: optionalText,
  osx: optionalText,
  powershell: optionalText,
  windows: optionalText,
  exec: optionalText,
  prompt: optionalText,
  url: optionalText,
  cwd: optionalText,
  args: z.optional(z.unknown()),
  hooks: z.catch(z.optional(z.array(z.unknown())), undefined),
});

interface Entry {
  readonly event: string;
  readonly at: JsonPath;
  readonly matcher: string | undefined;
  /** Undefined where the entry does not have the format's shape. */
  readonly hook: z.infer<typeof entrySchema> | undefined;
}

export interface Document extends Pick<JsonDocument, 'value' | 'syntaxError' | 'lineOf'> {
  /** The text without one member, for a file that is not JSON. */
  readonly without?: (at: JsonPath) => string | undefined;
}

export function readHookFile(
  file: HarnessFile,
  format: HookFormat,
  document: Document = parseJsonc(file.text),
): Reading[] {
  if (document.syntaxError) return [unparsed(file, document.syntaxError)];
  const events = isRecord(document.value) ? document.value.hooks : undefined;
  if (events === undefined && format.holdsOtherSettings) return [];
  if (!isRecord(events)) {
    const message = `${format.agentName} expects "hooks" to list hooks by event, so nothing in this file runs.`;
    return [ignored(problemIn(file, document.lineOf(['hooks']), message))];
  }
  const entries = Object.entries(events)
    .filter(
      ([event, listed]) => !NOTE_KEY.test(event) && !format.settingKeys?.includes(event) && typeof listed !== 'boolean',
    )
    .flatMap(([event, listed]) => entriesOf(event, listed, format));
  const spoiler = entries.find(
    (entry) => !isRunnable(entry, format) && format.spoilsFile?.(entry.event, entry.hook?.type),
  );
  const counts = new Map<string, number>();
  return entries.map((entry) => {
    const count = (counts.get(entry.event) ?? 0) + 1;
    counts.set(entry.event, count);
    const reading = readEntry(file, entry, format, document, entry === spoiler);
    return {
      ...reading,
      name: count > 1 ? `${entry.event}-${count}` : entry.event,
      ...(spoiler && { applies: 'never', loaded: false }),
      without() {
        const isFollowed = entries.some(
          ({ event, at }) => event === entry.event && Number(at[2]) > Number(entry.at[2]),
        );
        const depth = format.trustsByPosition && isFollowed ? entry.at.length : format.holdsOtherSettings ? 1 : 2;
        return withoutHook(file, document, aloneUpTo(document.value, entry.at, depth));
      },
    };
  });
}

export function withoutHook(file: HarnessFile, document: Document, at: JsonPath): string | null | undefined {
  return document.without ? document.without(at) : withoutJsonHook(file.text, at);
}

export function unparsed(file: HarnessFile, { line, message }: { line: number; message: string }): Reading {
  return ignored(problemIn(file, line, `${message} No hook in this file runs.`, undefined, 'error'));
}

export function atEvent(event: string, matcher: string | undefined): string {
  return matcher && matcher !== '*' ? `${event} (${matcher})` : event;
}

function entriesOf(event: string, listed: unknown, format: HookFormat): Entry[] {
  if (!Array.isArray(listed)) return [{ event, at: ['hooks', event], matcher: undefined, hook: undefined }];
  return listed.flatMap((member: unknown, index): Entry[] => {
    const at = ['hooks', event, index];
    const outer = entrySchema.safeParse(member).data;
    const matcher = outer?.matcher;
    if (!outer?.hooks) return [{ event, at, matcher, hook: format.grouped ? undefined : outer }];
    return outer.hooks.map((inner, position) => {
      return { event, at: [...at, 'hooks', position], matcher, hook: entrySchema.safeParse(inner).data };
    });
  });
}

function isRunnable({ hook }: Entry, format: HookFormat): boolean {
  if (!hook || !format.types.includes(hook.type)) return false;
  return (hook.type ?? 'command') !== 'command' || summaryOf(hook) !== undefined;
}

function summaryOf(hook: Entry['hook']): string | undefined {
  return posixCommandOf(hook) ?? hook?.powershell ?? hook?.windows ?? hook?.exec ?? hook?.prompt ?? hook?.url;
}

function posixCommandOf(hook: Entry['hook']): string | undefined {
  return hook?.bash ?? hook?.command ?? hook?.linux ?? hook?.osx;
}

function readEntry(file: HarnessFile, entry: Entry, format: HookFormat, document: Document, spoils: boolean): Reading {
  const { event, hook, matcher } = entry;
  const line = document.lineOf(entry.at);
  const label = labelOf(summaryOf(hook)) ?? event;
  const events = [...format.blockingEvents, ...format.otherEvents];
  if (!events.includes(event)) {
    const meant = events.find((known) => known.toLowerCase() === event.toLowerCase().replace(/[_-]/g, ''));
    const message = `${format.agentName} has no event called "${event}"${meant ? `; it is spelled "${meant}"` : ''}.`;
    return { ...ignored(problemIn(file, document.lineOf(['hooks', event]), message)), label, line };
  }
  if (!isRunnable(entry, format)) return { ...ignored(shapeProblem(file, line, entry, format, spoils)), label };
  const text = hook?.args ? undefined : posixCommandOf(hook);
  const folder = file.folder ?? format.userHooksRunIn;
  const command = text && {
    text,
    line: document.lineOf([...entry.at, hook?.bash ? 'bash' : 'command']),
    canBlock: format.blockingEvents.includes(event),
    cwd: folder && path.resolve(folder, hook?.cwd ?? ''),
    rootVariables: format.rootVariables,
  };
  return { label, line, applies: atEvent(event, matcher), loaded: true, command: command === '' ? undefined : command };
}

function shapeProblem(file: HarnessFile, line: number, entry: Entry, format: HookFormat, spoils: boolean): Problem {
  const outcome = spoils ? 'runs no hook in this file' : 'passes over this one';
  if (entry.hook?.command && !entry.hook.type) {
    const repair = file.foundAt.endsWith('.json')
      ? rewrite(file, 'Add the type', setJson(file.text, [...entry.at, 'type'], 'command'))
      : undefined;
    return problemIn(file, line, `${format.agentName} needs "type": "command" in each hook, and ${outcome}.`, repair);
  }
  const example = '{ "type": "command", "command": "…" }';
  const shape = format.grouped ? `{ "hooks": [${example}] }` : example;
  const message = `${format.agentName} expects a list of ${shape} under "${entry.event}", and ${outcome}.`;
  return problemIn(file, line, message);
}

/** A hook without a name goes by its script's name, or else by how its command starts. */
export function labelOf(command: string | undefined): string | undefined {
  if (!command) return undefined;
  const ours = launchedBy(command);
  if (ours) return `misslog-${ours.moment}`;
  return /[\w.-]+\.(?:sh|bash|[cm]?[jt]s|py|rb|ps1)\b/.exec(command.slice(0, 2000))?.[0] ?? oneLine(command, 40);
}
