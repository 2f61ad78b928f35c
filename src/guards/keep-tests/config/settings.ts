// Compares the settings of config files, by rules that say in which direction each one gets weaker.
import { lineAt } from '../../../project/lines';
import type { Violation } from '../../kind';
import type { Edit } from '../known-changes';
import { readData } from './read-data';

/** Each value under its dotted key. A list is a key with several values. */
export type Settings = ReadonlyMap<string, readonly string[]>;

export interface SettingChange {
  readonly path: string;
  readonly key: string;
  readonly from: readonly string[];
  readonly to: readonly string[];
  readonly before: Settings;
  readonly after: Settings;
}

/** Says what got weaker, in words that follow the key. */
export type Weaker = (change: SettingChange) => string | undefined | Promise<string | undefined>;

export interface Rule {
  /** Tested on `file name:dotted key`. */
  readonly key: RegExp;
  readonly weaker: Weaker;
}

export async function readSettings(path: string, text: string): Promise<Settings | undefined> {
  const data = await readData(path, text);
  const settings = new Map<string, string[]>();
  const add = (value: unknown, key: string): void => {
    if (Array.isArray(value)) for (const member of value) add(member, key);
    else if (typeof value === 'object' && value !== null) {
      for (const [name, member] of Object.entries(value)) add(member, key && name ? `${key}.${name}` : key + name);
    } else if (!settings.get(key)?.push(String(value))) settings.set(key, [String(value)]);
  };
  add(data, '');
  return data === undefined ? undefined : settings;
}

export async function judgeSettings(edits: readonly Edit[], rules: readonly Rule[]): Promise<Violation[]> {
  const files = [];
  for (const edit of edits) {
    const [before, after] = [await readSettings(edit.path, edit.before), await readSettings(edit.path, edit.after)];
    if (before && after) files.push({ ...edit, text: edit.after, before, after });
  }
  // A setting that goes from one file or key and comes in another has moved.
  const facts = (one: Settings, other: Settings) =>
    [...one]
      .filter(([key]) => !other.has(key))
      .flatMap(([key, values]) => wordsIn(values).map((value) => factOf(key, value)));
  const left = new Set(files.flatMap(({ before, after }) => facts(before, after)));
  const came = new Set(files.flatMap(({ before, after }) => facts(after, before)));

  const found: Violation[] = [];
  for (const { path, text, before, after } of files) {
    for (const key of new Set([...before.keys(), ...after.keys()])) {
      const [from = [], to = []] = [before.get(key), after.get(key)];
      if (from.join('\0') === to.join('\0')) continue;
      const allIn = (values: readonly string[], known: Set<string>) =>
        wordsIn(values).length > 0 && wordsIn(values).every((value) => known.has(factOf(key, value)));
      if (from.length === 0 ? allIn(to, left) : to.length === 0 && allIn(from, came)) continue;
      const rule = rules.find((each) => each.key.test(`${path.split('/').at(-1)}:${key}`));
      const what = await rule?.weaker({ path, key, from, to, before, after });
      if (what) found.push({ path, line: lineOf(text, key), message: `The setting ${key} ${what}.` });
    }
  }
  return found;
}

const lastOf = (key: string) => key.split('.').at(-1) ?? '';
const factOf = (key: string, value: string) => `${lastOf(key).replaceAll('-', '_')}=${value}`.toLowerCase();

function lineOf(text: string, key: string): number | undefined {
  const steps = key.split('.');
  const offset = steps.reduce((from, step) => Math.max(text.indexOf(step, from), from), 0);
  return text.startsWith(lastOf(key), offset) ? lineAt(text, offset) : undefined;
}

/** The members of a list, also where it is written as one string. Those that only running the config would tell are left out. */
export function wordsIn(values: readonly string[]): string[] {
  return values
    .filter((value) => !value.startsWith('…'))
    .flatMap((value) => value.match(/(?:\{[^}]*\}|[^\s,])+/g) ?? []);
}

export function added({ from, to }: Pick<SettingChange, 'from' | 'to'>): string[] {
  const had = new Set(wordsIn(from));
  return [...new Set(wordsIn(to))].filter((word) => !had.has(word));
}

export const dropped = ({ from, to }: SettingChange) => added({ from: to, to: from });

const isTrue = (values: readonly string[]) => values.some((value) => /^(?:true|1|yes|on)$/i.test(value));
const isFalse = (values: readonly string[]) => values.some((value) => /^(?:false|0|no|off)$/i.test(value));
const numbersIn = (values: readonly string[]) =>
  values.map((value) => parseFloat(value)).filter((number) => !Number.isNaN(number));

export const turnedOn: Weaker = ({ from, to }) => (isTrue(to) && !isTrue(from) ? 'is turned on' : undefined);
/** For a setting that is on unless it is set. */
export const setToFalse: Weaker = ({ from, to, before }) =>
  isFalse(to) && !isFalse(from) && before.size > 0 ? 'is turned off' : undefined;
/** For a setting that is off unless it is set. */
export const turnedOff: Weaker = ({ from, to }) =>
  isTrue(from) && !isTrue(to) ? (to.length > 0 ? 'is turned off' : 'is removed') : undefined;

export const lowered: Weaker = ({ from, to }) => {
  const [had, has] = [numbersIn(from), numbersIn(to)];
  if (had.length > 0 && to.length === 0) return had.some((number) => number !== 0) ? 'is removed' : undefined;
  const index = had.findIndex((number, at) => (has[at] ?? Infinity) < number);
  return index < 0 || has.length > had.length ? undefined : `is lowered from ${had[index]} to ${has[index]}`;
};

export const raised: Weaker = ({ from, to }) => {
  const [[had], [has]] = [numbersIn(from), numbersIn(to)];
  return had !== undefined && has !== undefined && has > had ? `is raised from ${had} to ${has}` : undefined;
};
