import path from 'node:path';
import * as z from 'zod/mini';
import { isRecord, parseJsonc } from '../../project/jsonc';
import { validate } from '../../project/validation';
import { readFrontMatter } from '../formats/front-matter';
import { atEvent, type Document, type HookFormat, readHookFile, unparsed, withoutHook } from '../formats/hook-file';
import { type HarnessFile, ignored, problemIn, type Reading, SWITCHED_OFF } from '../formats/source';
import { withoutYamlMember } from '../formats/without-hook';
import { readLegacyHook } from './legacy-hook';
import { BLOCKING_TRIGGERS, currentTrigger, FILE_TRIGGERS } from './triggers';

const hookSchema = z.object({
  name: z.string(),
  trigger: z.string(),
  matcher: z.optional(z.string()),
  enabled: z.optional(z.boolean()),
  action: z.discriminatedUnion('type', [
    z.object({ type: z.literal('command'), command: z.string() }),
    z.object({ type: z.literal('agent'), prompt: z.string() }),
  ]),
});

/** How the older engine lists hooks in an agent's config. */
const BY_EVENT: HookFormat = {
  agentName: 'Kiro',
  grouped: false,
  blockingEvents: ['preToolUse'],
  otherEvents: ['agentSpawn', 'userPromptSubmit', 'postToolUse', 'stop'],
  types: [undefined, 'command'],
  holdsOtherSettings: true,
};

/** `version` is spelled many ways, so a file's form is told by its shape. */
export function readHookFolderFile(file: HarnessFile): Reading[] {
  const document = parseJsonc(file.text);
  if (document.syntaxError) return [unparsed(file, document.syntaxError)];
  const { hooks, when, then } = isRecord(document.value) ? document.value : {};
  if (isRecord(when) && isRecord(then)) return [{ ...readLegacyHook(file, document), without: () => null }];
  if (Array.isArray(hooks) && file.foundAt.endsWith('.json')) return readHookList(file, hooks, document);
  const message =
    'Kiro runs nothing in this file. It expects a .json file of the form ' +
    '{ "version": "v1", "hooks": [{ "name", "trigger", "action" }] }.';
  return [ignored(problemIn(file, 1, message))];
}

export function readAgentHooks(file: HarnessFile): Reading[] {
  const document = file.foundAt.endsWith('.md') ? frontMatterDocument(file) : parseJsonc(file.text);
  const hooks = isRecord(document.value) ? document.value.hooks : undefined;
  const readings = Array.isArray(hooks) ? readHookList(file, hooks, document) : readHookFile(file, BY_EVENT, document);
  const agent = path.parse(file.path).name;
  return readings.map((reading) =>
    reading.loaded ? { ...reading, applies: `${reading.applies}, as ${agent}` } : reading,
  );
}

function frontMatterDocument(file: HarnessFile): Document {
  const frontMatter = readFrontMatter(file);
  return {
    value: frontMatter.fields,
    lineOf: () => frontMatter.lineOf('hooks'),
    without: (at) => withoutYamlMember(file.text, at),
  };
}

function readHookList(file: HarnessFile, hooks: readonly unknown[], document: Document): Reading[] {
  const taken = new Set<string>();
  return hooks.map((entry, index) => {
    const label = isRecord(entry) && typeof entry.name === 'string' ? entry.name : `hook-${index + 1}`;
    const name = taken.has(label) ? `${label}-${index + 1}` : label;
    taken.add(name);
    const lineOf = (...at: readonly (string | number)[]) => document.lineOf(['hooks', index, ...at]);
    // In YAML, a list without members is no list.
    const without = () =>
      withoutHook(file, document, document.without && hooks.length === 1 ? ['hooks'] : ['hooks', index]);
    return { ...readHook(file, entry, lineOf), name, label, line: lineOf('name'), without };
  });
}

function readHook(file: HarnessFile, entry: unknown, lineOf: (...at: (string | number)[]) => number): Reading {
  const { value: hook, flaws } = validate(hookSchema, entry);
  if (!hook) {
    const causes = flaws.map((flaw) => flaw.message).join(' ');
    return ignored(problemIn(file, lineOf(...(flaws[0]?.path ?? [])), `Kiro does not run this hook. ${causes}`));
  }
  const trigger = currentTrigger(hook.trigger);
  if (!trigger) return ignored(problemIn(file, lineOf('trigger'), `Kiro has no trigger called "${hook.trigger}".`));
  if (hook.enabled === false) return SWITCHED_OFF;
  if (FILE_TRIGGERS.includes(trigger) && /^\*|\*\*|\/\*\./.test(hook.matcher ?? '')) {
    const message = `Kiro reads this matcher as a regular expression, and "${hook.matcher}" is a glob.`;
    return ignored(problemIn(file, lineOf('matcher'), message));
  }
  const place = { line: lineOf('action', 'command'), canBlock: BLOCKING_TRIGGERS.includes(trigger), cwd: file.folder };
  const command = hook.action.type === 'command' ? { ...place, text: hook.action.command } : undefined;
  return { applies: atEvent(trigger, hook.matcher), loaded: true, command };
}
