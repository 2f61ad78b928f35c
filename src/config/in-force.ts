import { isDeepStrictEqual } from 'node:util';
import type { Check } from '../checks/schema';
import { isAsStrict, kindOf } from '../guards/guards';
import type { Guard } from '../guards/schema';
import { listed } from '../project/wording';
import type { Accepted } from './accepted';
import type { Config, Section } from './read-config';

/** A change to the config that does nothing until a person accepts it. */
export interface WaitingChange {
  readonly section: Section;
  readonly id: string;
  readonly summary: string;
}

/** What hooks and saves go by. */
export interface InForce {
  readonly checks: ReadonlyMap<string, Check>;
  /** A weakened guard is here twice: as it was accepted, and as it is now. */
  readonly guards: readonly (readonly [string, Guard])[];
  readonly waiting: readonly WaitingChange[];
}

/** New and stricter guards apply at once. Whatever runs a command, or catches less, stays as it was accepted. */
export function inForce(config: Config, accepted: Accepted): InForce {
  const checks = new Map(accepted.checks);
  const guards = [...config.guards];
  const waiting: WaitingChange[] = [];
  const isRemoved = (section: Section, id: string) =>
    config.readable && !config[section].has(id) && !config.broken[section].includes(id);

  for (const [id, check] of config.checks) {
    const before = accepted.checks.get(id);
    if (before && changedFields(before, check).length === 0) checks.set(id, check);
    else waiting.push({ section: 'checks', id, summary: describeCheckChange(id, before, check) });
  }
  for (const id of accepted.checks.keys()) {
    if (isRemoved('checks', id)) waiting.push({ section: 'checks', id, summary: `The check "${id}" is removed.` });
  }
  for (const [id, before] of accepted.guards) {
    const guard = config.guards.get(id);
    if (before.mode === 'off' || (guard && isAsStrict(guard, before))) continue;
    guards.push([id, before]);
    const change = guard ? `may catch less: it ${kindOf(guard).describe(guard)}, in ${guard.mode} mode` : 'is removed';
    if (guard ?? isRemoved('guards', id))
      waiting.push({ section: 'guards', id, summary: `The guard "${id}" ${change}.` });
  }
  for (const [id, { run, cwd, timeout, off }] of config.drift) {
    const before = accepted.drift.get(id);
    const isAccepted = before && !before.off && before.run === run && before.cwd === cwd && before.timeout === timeout;
    if (isAccepted || off || (run ?? cwd) === undefined) continue;
    const runs = `runs ${run ? `\`${run}\`` : 'its tool'}${cwd ? ` in ${cwd}` : ''} on the drift schedule`;
    waiting.push({ section: 'drift', id, summary: `The ${before ? 'changed' : 'new'} measure "${id}" ${runs}.` });
  }
  return { checks, guards, waiting };
}

function changedFields(before: Check, after: Check): string[] {
  const fields = ['run', 'on', 'cwd', 'files', 'timeout', 'mustPass', 'report', 'autofix'] as const;
  return fields.filter((field) => !isDeepStrictEqual(before[field], after[field]));
}

function describeCheckChange(id: string, before: Check | undefined, check: Check): string {
  const runs = `runs \`${check.run}\`${check.cwd ? ` in ${check.cwd}` : ''} on ${listed(check.on) || 'request'}${check.autofix ? `, and \`${check.autofix}\` as a quick fix` : ''}`;
  if (!before) return `The new check "${id}" ${runs}.`;
  return `The check "${id}" has a new ${listed(changedFields(before, check).map((field) => `"${field}"`))}: it ${runs}.`;
}
