// Fits drafted guards and checks into the config: what is already there is used, and never doubled.
import { isDeepStrictEqual } from 'node:util';
import { checkSchema } from '../checks/schema';
import type { Config } from '../config/read-config';
import type { Sample } from '../effects/sample';
import { isAsStrict } from '../guards/guards';
import { MODES } from '../guards/modes';
import { type Guard, guardSchema } from '../guards/schema';
import { tryOn } from '../guards/try-on';
import type { JsonPath } from '../project/jsonc';
import type { Project } from '../project/project';
import { listed } from '../project/wording';
import type { CheckPart, GuardPart } from './draft';
import { sameCommand } from './drafting/verifying';

/** One mechanism in the config. */
export interface Entry {
  readonly id: string;
  readonly title: string;
  /** Empty where the config has it as it should be. */
  readonly settings: readonly (readonly [JsonPath, unknown])[];
  readonly guard?: Guard;
}

export async function fitGuard(project: Project, config: Config, part: GuardPart, taken: Set<string>): Promise<Entry> {
  const guard = guardSchema.parse(part.guard);
  const [id, existing] = (await findCovering(project, config, guard, part.sample)) ?? [];
  if (id === undefined || !existing) {
    const name = freeName(config, part.name, taken);
    const written = { ...part.guard, mode: guard.mode === 'block' ? undefined : guard.mode };
    return { id: name, title: part.title, guard, settings: [[['guards', name], withoutGaps(written)]] };
  }
  if (MODES.indexOf(existing.mode) >= MODES.indexOf(guard.mode))
    return { id, title: `Rely on the guard ${id}`, guard: existing, settings: [] };
  return { id, title: `Make ${id} ${guard.mode}`, guard: existing, settings: [[['guards', id, 'mode'], guard.mode]] };
}

async function findCovering(project: Project, config: Config, guard: Guard, sample: Sample | undefined) {
  // One sample shows all that a guard is for only where the guard names one thing.
  const isNarrow =
    guard.kind === 'paths'
      ? guard.paths.length === 1 && !/(?<!\\)\*/.test(guard.paths.join())
      : !('program' in guard && !guard.args);
  for (const entry of config.guards) {
    const [, existing] = entry;
    if (existing.kind !== guard.kind) continue;
    if (isAsStrict({ ...existing, mode: 'block' }, { ...guard, mode: 'block' })) return entry;
    if (isNarrow && sample && (await tryOn(project, existing, sample))) return entry;
  }
  return undefined;
}

export function fitCheck(config: Config, part: CheckPart, taken: Set<string>): Entry {
  const check = checkSchema.parse(part.check);
  const [id, existing] =
    [...config.checks].find(([, { run, cwd }]) => sameCommand(run, check.run) && cwd === check.cwd) ?? [];
  if (id === undefined || !existing) {
    const name = freeName(config, part.name, taken);
    const isUsual = check.timeout === checkSchema.parse({ run: check.run }).timeout;
    const written = { ...part.check, on: check.on, timeout: isUsual ? undefined : check.timeout };
    return {
      id: name,
      title: `Run ${check.run} on ${listed(check.on)}`,
      settings: [[['checks', name], withoutGaps(written)]],
    };
  }
  const on = [...new Set([...existing.on, ...check.on])];
  if (!isDeepStrictEqual(on, existing.on))
    return { id, title: `Run ${id} on ${listed(on)}`, settings: [[['checks', id, 'on'], on]] };
  return check.mustPass && !existing.mustPass
    ? { id, title: `Make the check ${id} pass before a turn ends`, settings: [[['checks', id, 'mustPass'], true]] }
    : { id, title: `Rely on the check ${id}`, settings: [] };
}

function freeName(config: Config, wanted: string, taken: Set<string>): string {
  const used = [...config.guards.keys(), ...config.checks.keys(), ...Object.values(config.broken).flat(), ...taken];
  let name = wanted;
  for (let count = 2; used.includes(name); count++) name = `${wanted}-${count}`;
  taken.add(name);
  return name;
}

function withoutGaps(entry: object): object {
  return Object.fromEntries(Object.entries(entry).filter(([, value]) => value !== undefined));
}
