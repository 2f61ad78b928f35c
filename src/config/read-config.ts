import path from 'node:path';
import { findNodeAtLocation } from 'jsonc-parser';
import type * as z from 'zod/mini';
import { type Check, checkSchema } from '../checks/schema';
import { type Guard, guardSchema } from '../guards/schema';
import { messageOf, MisslogError } from '../project/errors';
import { isRecord, type JsonDocument, type JsonPath, parseJsonc } from '../project/jsonc';
import type { Problem } from '../project/problem';
import { CONFIG_PATH, type Project } from '../project/project';
import { readText } from '../project/text-file';
import { validate } from '../project/validation';
import { measureSchema, type MeasureSettings } from './measure-schema';
import { CONFIG_VERSION, DEFAULT_LOG, DEFAULT_STEERING_BUDGET, settingSchemas } from './schema';

export type Section = 'checks' | 'guards' | 'drift';

export interface Config {
  readonly exists: boolean;
  /** False where the file as a whole makes no sense, and so says nothing about any check or guard. */
  readonly readable: boolean;
  readonly agents: readonly string[];
  readonly log: string;
  readonly sessions: boolean;
  /** In estimated tokens. */
  readonly steeringBudget: number;
  readonly checks: ReadonlyMap<string, Check>;
  readonly guards: ReadonlyMap<string, Guard>;
  readonly drift: ReadonlyMap<string, MeasureSettings>;
  /** Entries that are in the file and cannot be used. */
  readonly broken: Readonly<Record<Section, readonly string[]>>;
  /** Those about one check or guard name it as their `item`. */
  readonly problems: readonly (Problem & { readonly item?: string })[];
  readonly lineOf: (path: JsonPath) => number;
}

export function readConfig(project: Project): Config {
  try {
    return parseConfig(readText(path.join(project.root, CONFIG_PATH)));
  } catch (error) {
    return unreadable(parseJsonc(''), 1, messageOf(error));
  }
}

/** With a flawed setting, a miss would start a second log. */
export function logToWrite({ log, problems }: Config): string {
  const flaw = problems.find(({ message }) => message.startsWith('"log"'));
  if (flaw) throw new MisslogError(`${CONFIG_PATH}:${flaw.line}: ${flaw.message}`);
  return log;
}

export function parseConfig(text: string | null): Config {
  const document = parseJsonc(text ?? '{}');
  const { value: settings, syntaxError } = document;
  if (syntaxError) return unreadable(document, syntaxError.line, syntaxError.message);
  if (!isRecord(settings)) return unreadable(document, 1, 'The config must be a JSON object.');
  if (typeof settings.version === 'number' && settings.version > CONFIG_VERSION) {
    const message = `This config has version ${settings.version}, which needs a newer Misslog.`;
    return unreadable(document, document.lineOf(['version']), message);
  }

  const problems: Config['problems'][number][] = [];
  const report = (at: JsonPath, message: string, severity: Problem['severity'] = 'error') => {
    const item = at.length > 1 && (at[0] === 'checks' || at[0] === 'guards') ? String(at[1]) : undefined;
    const noun = at[0] === 'checks' ? 'Check' : at[0] === 'guards' ? 'Guard' : at[0] === 'drift' && 'Measure';
    const subject = noun && at.length > 1 ? `${noun} "${at[1]}": ` : '';
    problems.push({ path: CONFIG_PATH, line: document.lineOf(at), severity, message: subject + message, item });
  };
  const reportUnknown = (at: JsonPath, given: object, known: readonly string[]) => {
    const unknown = Object.keys(given).filter((key) => !known.includes(key) && !/^[_$]/.test(key));
    for (const key of unknown) report([...at, key], `There is no setting called "${key}".`, 'warning');
  };
  const read = <Value>(at: JsonPath, schema: z.ZodMiniType<Value>, input: unknown): Value | undefined => {
    const { value, flaws } = validate(schema, input, at.length === 1 ? String(at[0]) : undefined);
    for (const flaw of flaws) report([...at, ...flaw.path], flaw.message);
    if (isRecord(input) && isRecord(value)) reportUnknown(at, input, Object.keys(value));
    return value;
  };
  const broken: Record<Section, string[]> = { checks: [], guards: [], drift: [] };
  const readSection = <Entry>(section: Section, schema: z.ZodMiniType<Entry>): Map<string, Entry> => {
    const entries = new Map<string, Entry>();
    const listed = settings[section] ?? {};
    if (!isRecord(listed)) report([section], `"${section}" must be an object that lists them by name.`);
    for (const [id, input] of Object.entries(isRecord(listed) ? listed : {})) {
      const entry = /^[_$]comment$/.test(id) ? null : read([section, id], schema, input);
      if (entry) entries.set(id, entry);
      else if (entry === undefined) broken[section].push(id);
    }
    return entries;
  };

  reportUnknown([], settings, [...Object.keys(settingSchemas), 'checks', 'guards', 'drift']);
  read(['version'], settingSchemas.version, settings.version);
  const [checks, guards] = [readSection('checks', checkSchema), readSection('guards', guardSchema)];
  for (const id of guards.keys()) {
    if (checks.has(id))
      report(['guards', id], 'A check has the same name, so their hits are counted together.', 'warning');
  }
  const agents = read(['agents'], settingSchemas.agents, settings.agents) ?? [];
  const log = read(['log'], settingSchemas.log, settings.log) ?? DEFAULT_LOG;
  const sessions = read(['sessions'], settingSchemas.sessions, settings.sessions) ?? false;
  const budget = read(['steeringBudget'], settingSchemas.steeringBudget, settings.steeringBudget);
  return {
    exists: text !== null,
    readable: true,
    agents,
    log,
    sessions,
    steeringBudget: budget ?? DEFAULT_STEERING_BUDGET,
    checks,
    guards,
    drift: readSection('drift', measureSchema),
    broken,
    problems,
    lineOf: document.lineOf,
  };
}

function unreadable({ tree, lineOf }: JsonDocument, line: number, message: string): Config {
  // The parser reads on past an error. Without the log's path, a miss would start a second log.
  const log = settingSchemas.log.safeParse(tree && findNodeAtLocation(tree, ['log'])?.value).data ?? DEFAULT_LOG;
  const problems = [{ path: CONFIG_PATH, line, severity: 'error', message } as const];
  return {
    ...parseConfig('{}'),
    readable: false,
    log,
    sessions: (tree && findNodeAtLocation(tree, ['sessions'])?.value) !== false,
    problems,
    lineOf,
  };
}
