import path from 'node:path';
import { stripComments } from 'jsonc-parser';
import * as z from 'zod/mini';
import type { JsonDocument } from '../../project/jsonc';
import { setJson } from '../../project/jsonc-edit';
import { lineEndOf } from '../../project/lines';
import type { Repair } from '../../project/problem';
import { optionalText } from '../formats/hook-file';
import { type HarnessFile, ignored, problemIn, type Reading, rename, rewrite, SWITCHED_OFF } from '../formats/source';
import { currentTrigger, FILE_TRIGGERS } from './triggers';

const names = z.optional(z.array(z.string()));

const legacySchema = z.looseObject({
  name: optionalText,
  description: optionalText,
  version: z.optional(z.unknown()),
  enabled: z.optional(z.boolean()),
  when: z.looseObject({ type: z.string(), patterns: names, toolTypes: names }),
  then: z.discriminatedUnion('type', [
    z.looseObject({ type: z.literal('askAgent'), prompt: z.string() }),
    z.looseObject({ type: z.literal('runCommand'), command: z.string(), timeout: z.optional(z.number()) }),
  ]),
});

const CONVERTED_KEYS = ['type', 'patterns', 'toolTypes', 'prompt', 'command', 'timeout'];

type LegacyHook = z.infer<typeof legacySchema>;

/** The one-hook `when`/`then` form of Kiro IDE 0.x. */
export function readLegacyHook(file: HarnessFile, document: JsonDocument): Reading {
  const hook = legacySchema.safeParse(document.value).data;
  const label = hook?.name;
  const isLegacyFile = file.foundAt.endsWith('.kiro.hook');
  if (hook?.enabled === false) return { label, ...SWITCHED_OFF };
  if (isLegacyFile && hook?.when.type === 'userTriggered') return { label, applies: 'run by hand', loaded: true };
  const message = isLegacyFile
    ? 'This is a legacy hook, which never fires in Kiro 1.0 and later.'
    : 'This .json file holds a legacy "when"/"then" hook, which no version of Kiro runs.';
  return { ...ignored(problemIn(file, document.lineOf(['when']), message, hook && conversion(file, hook))), label };
}

/** Offered only where nothing is lost: no comment, and no condition or option that the current format lacks. */
function conversion(file: HarnessFile, legacy: LegacyHook): Repair | undefined {
  const { name, description, enabled, when, then, ...others } = legacy;
  const isKnown = Object.keys({ ...when, ...then }).every((key) => CONVERTED_KEYS.includes(key));
  if (!isKnown || stripComments(file.text) !== file.text) return undefined;
  const trigger = currentTrigger(when.type);
  if (!trigger || trigger === 'Manual') return undefined;
  const selectors = (FILE_TRIGGERS.includes(trigger) ? when.patterns : when.toolTypes) ?? [];
  // Tool categories have no list form, and rarer glob syntax has no plain translation.
  const certain = FILE_TRIGGERS.includes(trigger) ? !/[[\]()!]/.test(selectors.join('')) : selectors.length <= 1;
  if (!certain) return undefined;
  const matcher = FILE_TRIGGERS.includes(trigger) ? selectors.map(globToRegex).join('|') : selectors[0];
  const hook = {
    name: name ?? path.basename(file.path).replace(/\..*/, ''),
    description,
    enabled,
    trigger,
    matcher: matcher === '' ? undefined : matcher,
    ...(then.type === 'askAgent'
      ? { action: { type: 'agent', prompt: then.prompt } }
      : { timeout: then.timeout, action: { type: 'command', command: then.command } }),
  };
  const after = setJson('', [], { ...others, version: 'v1', hooks: [hook] }).replaceAll('\n', lineEndOf(file.text));
  const title = 'Convert it to the current format';
  return file.foundAt.endsWith('.json')
    ? rewrite(file, title, after)
    : rename(file, title, `${path.basename(file.foundAt, '.kiro.hook')}.json`, after);
}

/** A regex that a person can read and edit, which a glob library's output is not. */
function globToRegex(glob: string): string {
  const pieces: Record<string, string> = { '**/': '(.*/)?', '**': '.*', '*': '[^/]*', '?': '[^/]' };
  const body = glob
    .replace(/^(?:\.\/|\*\*\/)/, '')
    .replace(/\*\*\/?|[*?.+^$|\\]/g, (piece) => pieces[piece] ?? `\\${piece}`)
    .replace(/\{([^}]*)\}/g, (_braces, choices: string) => `(${choices.replaceAll(',', '|')})`);
  return `(^|/)${body}$`;
}
