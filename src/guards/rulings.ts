import type { Effects } from '../effects/effects';
import { messageOf } from '../project/errors';
import { type Finding, identityOf } from '../project/finding';
import { judge, kindOf } from './guards';
import { MODES } from './modes';
import type { Guard } from './schema';

export type Guards = readonly (readonly [id: string, guard: Guard])[];

/** A guard's finding, and what the guard does about it. */
export interface Ruling extends Finding {
  readonly mode: Guard['mode'];
}

export interface Rulings {
  readonly rulings: Ruling[];
  /** One line for each guard that could not give a verdict. */
  readonly unchecked: string[];
}

/** Asks every guard. A guard that is in force in two forms reports each finding once, in the stricter mode. */
export async function rule(guards: Guards, effects: Effects, isIgnored?: (file: string) => boolean): Promise<Rulings> {
  const unignored = isIgnored
    ? { ...effects, changes: effects.changes.filter(({ path }) => !isIgnored(path)) }
    : effects;
  const found = new Map<string, Ruling>();
  const unchecked: string[] = [];
  for (const [id, guard] of guards.toSorted(([, a], [, b]) => MODES.indexOf(a.mode) - MODES.indexOf(b.mode))) {
    try {
      for (const finding of await judge(id, guard, kindOf(guard).mindsIgnoredFiles ? effects : unignored)) {
        found.set(`${identityOf(finding)}\n${finding.line}`, { ...finding, mode: guard.mode });
      }
    } catch (error) {
      unchecked.push(`the guard "${id}" could not inspect a change: ${messageOf(error)}`);
    }
  }
  return { rulings: [...found.values()], unchecked };
}

export function sourcesOf(findings: readonly Finding[]): string[] {
  return [...new Set(findings.map(({ source }) => source))];
}

export function firstOfEach<Found extends Finding>(findings: readonly Found[]): Found[] {
  return [...new Map(findings.toReversed().map((finding) => [finding.source, finding])).values()].reverse();
}
