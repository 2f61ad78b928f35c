// What the front matter of a task means.
import type { Config } from '../../config/read-config';
import type { Guard } from '../../guards/schema';
import { splitGlobList } from '../../project/globs';
import { isRecord, type JsonPath } from '../../project/jsonc';
import type { Problem } from '../../project/problem';
import { CONFIG_PATH } from '../../project/project';
import { projectPath } from '../../project/validation';
import { listed, oneLine } from '../../project/wording';
import type { Grader, Task } from './task';

export const DEFAULT_TIMEOUT = 300;
const LONGEST_TIMEOUT = 86_400;
const FIELDS = ['graders', 'misses', 'base', 'holdout'];
const KINDS = ['run', 'guard', 'changed', 'unchanged', 'model', 'person'] as const;

export type Report = (at: JsonPath, message: string, severity?: Problem['severity']) => void;

/** What it gives is of use only where it has reported no error. */
export function readFields(
  fields: Readonly<Record<string, unknown>>,
  config: Config,
  report: Report,
): Pick<Task, 'graders' | 'misses' | 'base' | 'holdout'> {
  for (const key of Object.keys(fields).filter((each) => !FIELDS.includes(each)))
    report([key], `There is no field called "${key}". A task has ${listed(FIELDS)}.`, 'warning');

  const entries = listOf(fields.graders);
  if (entries.length === 0) report(['graders'], '"graders" must list at least one, such as "- run: npm test".');
  const graders = entries.flatMap(
    (entry, index) => readGrader(entry, config, (at, message) => report(['graders', index, ...at], message)) ?? [],
  );
  return { graders, ...readCommonFields(fields, report) };
}

export function readCommonFields(
  fields: Readonly<Record<string, unknown>>,
  report: Report,
): Pick<Task, 'misses' | 'base' | 'holdout'> {
  const misses = listOf(fields.misses).map((miss) => {
    if (typeof miss === 'string' && /^#?\d+$/.test(miss)) return Number(miss.replace('#', ''));
    report(['misses'], wrong('misses', 'numbers of the miss log', miss));
    return 0;
  });
  const [base, holdout] = [fields.base ?? '', fields.holdout ?? ''].map(textOf);
  if (base === undefined || /\s/.test(base)) report(['base'], wrong('base', 'a commit', fields.base));
  if (holdout === undefined || !/^(?:true|yes|false|no|)$/i.test(holdout))
    report(['holdout'], wrong('holdout', 'true or false', fields.holdout));
  return { misses, base: base === '' ? undefined : base, holdout: /^[ty]/i.test(holdout ?? '') };
}

function readGrader(entry: unknown, config: Config, report: Report): Grader | undefined {
  const [kind, ...others] = KINDS.filter((each) => isRecord(entry) && each in entry);
  if (!kind || others.length > 0 || !isRecord(entry)) {
    report([], `Each of "graders" must be one of ${listed(KINDS, 'or')} with its value, but one is ${shown(entry)}.`);
    return undefined;
  }
  const allowed = kind === 'run' ? [kind, 'cwd', 'timeout'] : [kind];
  for (const key of Object.keys(entry).filter((each) => !allowed.includes(each)))
    report([key], `A "${kind}" grader takes no "${key}".`);

  const value = entry[kind];
  if (kind === 'changed' || kind === 'unchanged') {
    const paths = typeof value === 'string' ? splitGlobList(value) : listOf(value).map((each) => textOf(each) ?? '');
    if (paths.length === 0 || paths.includes('')) report([kind], wrong(kind, 'a list of globs', value));
    return { kind, paths };
  }
  const text = textOf(value);
  if (!text) {
    report([kind], wrong(kind, kind === 'run' ? 'a command' : kind === 'guard' ? "a guard's id" : 'a question', value));
    return undefined;
  }
  if (kind === 'run') return readRun(text, entry, report);
  if (kind !== 'guard') return { kind, question: text };
  const guard = guardCalled(text, config);
  if (typeof guard !== 'string') return { kind, id: text, guard };
  report([kind], `"guard" names "${text}", ${guard}.`);
  return undefined;
}

function readRun(command: string, entry: Readonly<Record<string, unknown>>, report: Report): Grader {
  const timeout = entry.timeout === undefined ? DEFAULT_TIMEOUT : Number(textOf(entry.timeout)?.replace(/ ?s$/, ''));
  if (!(timeout > 0 && timeout <= LONGEST_TIMEOUT))
    report(['timeout'], wrong('timeout', 'a number of seconds, up to a day', entry.timeout));
  const cwd = projectPath.safeParse(entry.cwd).data;
  if (entry.cwd !== undefined && !cwd) report(['cwd'], wrong('cwd', 'a folder inside the repository', entry.cwd));
  return { kind: 'run', command, cwd, timeout };
}

/** Or why there is none. A guard grades in whatever mode the config has it, and two need no entry there. */
export function guardCalled(id: string, { guards, broken, readable }: Config): Guard | string {
  const guard = guards.get(id);
  if (guard) return { ...guard, mode: 'block', fix: undefined };
  if (!readable || broken.guards.includes(id)) return `which cannot be read from ${CONFIG_PATH}`;
  return id === 'keep-tests' || id === 'keep-checks'
    ? { kind: id, mode: 'block' }
    : `and ${CONFIG_PATH} has no such guard`;
}

export function listOf(value: unknown): unknown[] {
  return value === '' ? [] : [value ?? []].flat();
}

export function textOf(value: unknown): string | undefined {
  return typeof value === 'string' ? value.trim() : undefined;
}

export function wrong(field: string, wanted: string, found: unknown): string {
  return `"${field}" must be ${wanted}, but it is ${shown(found)}.`;
}

function shown(value: unknown): string {
  return value ? oneLine(JSON.stringify(value), 60) : 'empty';
}
