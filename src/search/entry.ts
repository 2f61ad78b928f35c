import type { Memory } from '../memories/memory';
import { saysNothing } from '../misses/cell-text';
import type { MissLog } from '../misses/read-log';

/** `memories` holds lessons and briefs too, as the Memories view does. */
export const SCOPES = {
  all: ['memory', 'lesson', 'brief', 'miss'],
  memories: ['memory', 'lesson', 'brief'],
  lessons: ['lesson'],
  briefs: ['brief'],
  misses: ['miss'],
} as const satisfies Record<string, readonly Entry['kind'][]>;

export type Scope = keyof typeof SCOPES;

/** One thing that a search can find. */
export interface Entry {
  /** A memory's id, or `miss-3`. */
  readonly id: string;
  readonly kind: 'memory' | 'lesson' | 'brief' | 'miss';
  readonly agent: string | null;
  readonly title: string;
  readonly content: string;
  readonly path?: string;
  /** Of a miss's row. */
  readonly line?: number;
}

export interface Match {
  readonly entry: Entry;
  /** From 0 to 1. */
  readonly score: number;
}

export function inScope(scope: Scope = 'all'): (entry: Entry) => boolean {
  const kinds: readonly string[] = SCOPES[scope];
  return ({ kind }) => kinds.includes(kind);
}

/** What waits in quarantine is never among them. */
export function memoryEntries(memories: readonly Memory[]): Entry[] {
  return memories
    .filter(({ isQuarantined }) => !isQuarantined)
    .map(({ id, agent, title, content, path, type }) => {
      const kind = agent !== null ? 'memory' : type === 'brief' ? 'brief' : 'lesson';
      return { id, kind, agent, title, content, path };
    });
}

export function missEntries({ misses, path }: MissLog): Entry[] {
  return misses.map(({ id, request, what, fix, line }) => {
    const content = [what, request, fix].filter((cell) => !saysNothing(cell)).join('\n');
    return { id: `miss-${id}`, kind: 'miss', agent: null, title: what, content, path, line };
  });
}

export function hasSameText(a: Entry, b: Entry): boolean {
  return a.title === b.title && a.content === b.content;
}
