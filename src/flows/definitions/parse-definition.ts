import type * as z from 'zod/mini';
import type { Check } from '../../checks/schema';
import { readConfig } from '../../config/read-config';
import { MisslogError } from '../../project/errors';
import { isRecord, type JsonPath, parseJsonc } from '../../project/jsonc';
import { CONFIG_PATH, type Project } from '../../project/project';
import { type Flaw, validate } from '../../project/validation';
import { listed } from '../../project/wording';
import { nameOfPlace, type Place } from './flow';
import { KitConfig } from './kit-config';
import { member } from './member';

/** One that starts with a dot is a Go template's, as in `docker inspect -f`. */
const TOKEN = /\{\{\s*(\w[\w.]*)\s*\}\}/g;
const NOT_TEXT = /^(?:max[A-Z]\w+|timeoutMs|repeatCount|minEffectSize|noImprovementStop|iterationsPerWave|\w+Enabled)$/;

/**
 * Reads a loop's or a flow's JSON: fills in its tokens, and the config's checks that any `checks` list names, and
 * validates it. It throws for what is wrong, naming the file and the field. `defaults` stand in for absent keys.
 */
export function parseDefinition<Value>(
  project: Project,
  place: Place,
  text: string,
  schema: z.ZodMiniType<Value>,
  defaults: object = {},
): Value {
  const { value: json, syntaxError, lineOf } = parseJsonc(text);
  const at = (line: number) => `${nameOfPlace(place)}${place.path ? `:${line}` : ''}`;
  if (syntaxError) throw new MisslogError(`${at(syntaxError.line)}: ${syntaxError.message}`);
  if (!isRecord(json)) throw new MisslogError(`${at(1)}: A definition must be a JSON object.`);

  const kit = new KitConfig(project);
  if (place.origin === 'kit') kit.requireCompleteIfStrict();
  const unfilled: Flaw[] = [];
  const fill = (value: unknown, path: JsonPath): unknown => {
    const report = (message: string) => void unfilled.push({ path, message });
    if (Array.isArray(value)) return value.map((each, index) => fill(each, [...path, index]));
    if (isRecord(value)) {
      const entries = Object.entries(value).filter(([key, each]) => !key.startsWith('_') && each !== null);
      return Object.fromEntries(entries.map(([key, each]) => [key, fill(each, [...path, key])]));
    }
    if (typeof value !== 'string' || place.origin === 'built-in') return value;
    const filled = withTokens(value, kit, report);
    if (path.at(-2) === 'checks') return configuredCheck(project, filled, report);
    return filled !== value && NOT_TEXT.test(String(path.at(-1))) ? (parseJsonc(filled).value ?? filled) : filled;
  };
  const { value, flaws } = validate(schema, { ...defaults, ...(fill(json, []) as object) });

  // A token under a key that nothing reads does no harm.
  const isRead = ({ path }: Flaw) =>
    value ? path.reduce(member, value) !== undefined : flaws.some((flaw) => fieldOf(flaw.path) === fieldOf(path));
  const explained = unfilled.filter(isRead);
  const lines = (explained.length > 0 ? explained : flaws).map(({ path, message }) => {
    return `${at(lineOf(path))}: "${fieldOf(path)}" ${message.replace(/^"[^"]*" /, '')}`;
  });
  if (value === undefined || lines.length > 0) throw new MisslogError(lines.join('\n'));
  return value;
}

/** A check of the config, as a loop's file would spell it. */
export function asLoopCheck(name: string, { timeout, ...check }: Partial<Check>): object {
  return { ...check, name, timeoutMs: timeout && timeout * 1000 };
}

function withTokens(text: string, kit: KitConfig, report: (message: string) => void): string {
  return text.replace(TOKEN, (token, key: string) => {
    const value = kit.valueAt(key);
    const parts: unknown[] = [value].flat();
    if (parts.every((part) => part !== undefined && typeof part !== 'object')) return parts.join();
    report(`holds ${token}, but "${key}" ${value === undefined ? 'is not set' : 'is not plain text'} in ${kit.path}.`);
    return token;
  });
}

function configuredCheck(project: Project, name: string, report: (message: string) => void): unknown {
  const { checks } = readConfig(project);
  const check = checks.get(name);
  if (!check) report(`names the check "${name}", but ${CONFIG_PATH} has ${listed([...checks.keys()]) || 'none'}.`);
  return check ? asLoopCheck(name, check) : name;
}

function fieldOf(path: JsonPath): string {
  return path.map((part, index) => (typeof part === 'number' ? `[${part}]` : index > 0 ? `.${part}` : part)).join('');
}
