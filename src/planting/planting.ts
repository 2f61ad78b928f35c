import type { Config } from '../config/read-config';
import type { HistoryEvent } from '../history/history';
import { sha256 } from '../project/sha256';
import { counted } from '../project/wording';

/** One break that a check was given, or one sample violation that went through one agent's hook. */
export interface Attempt {
  /** Such as "a flipped comparison". */
  readonly what: string;
  /** Null for a command. */
  readonly path: string | null;
  readonly line: number | null;
  readonly diff: string;
  readonly command?: string;
  readonly agent?: string;
  /** `unknown` is "could not tell", and no catch. */
  readonly outcome: 'caught' | 'missed' | 'unknown';
  /** What the item answered, or why it did not. */
  readonly detail: string;
}

export type Planted = Extract<HistoryEvent, { type: 'planted' }>;

export interface Planting extends Omit<Planted, 'type' | 'at' | 'entry'> {
  readonly kind: 'check' | 'guard';
  readonly breaks: readonly Attempt[];
  readonly notes: readonly string[];
}

export type Tried = Pick<Planting, 'breaks' | 'notes'> | { readonly untried: string; readonly cannotFail?: boolean };

export function sumUp(item: string, kind: Planting['kind'], tried: Tried): Planting {
  if ('untried' in tried) {
    const outcome = tried.cannotFail ? 'missed' : 'unknown';
    return { item, kind, outcome, caught: 0, missed: 0, unknown: 0, summary: tried.untried, breaks: [], notes: [] };
  }
  const count = (wanted: Attempt['outcome']) => tried.breaks.filter(({ outcome }) => outcome === wanted).length;
  const [caught, missed, unknown] = [count('caught'), count('missed'), count('unknown')];
  const outcome = caught > 0 ? (missed > 0 ? 'partly' : 'caught') : missed > 0 ? 'missed' : 'unknown';
  const total = counted(tried.breaks.length, kind === 'check' ? 'planted bug' : 'sample violation');
  const summary = `Caught ${caught} of ${total}${unknown > 0 ? `; could not tell for ${unknown}` : ''}.`;
  return { item, kind, outcome, caught, missed, unknown, summary, ...tried };
}

export function entryHash({ checks, guards }: Config, id: string): string {
  return sha256(JSON.stringify({ ...(checks.get(id) ?? guards.get(id)), fix: undefined })).slice(0, 16);
}

/** Each item's latest result, by its id. One for an entry that has changed since says nothing about it. */
export function latestPlantings(events: readonly HistoryEvent[], config: Config): Map<string, Planted> {
  const latest = new Map<string, Planted>();
  for (const event of events)
    if (event.type === 'planted' && [undefined, entryHash(config, event.item)].includes(event.entry))
      latest.set(event.item, event);
  return latest;
}
