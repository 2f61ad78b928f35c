import { appendFileSync, mkdirSync } from 'node:fs';
import path from 'node:path';
import * as z from 'zod/mini';
import type { Project } from '../project/project';

export const HISTORY_VERSION = 1;

const by = { agent: z.optional(z.string()), session: z.optional(z.string()) };

const variants = () =>
  [
    /** A guard or check found something. */
    z.object({ type: z.literal('caught'), item: z.string(), detail: z.string(), ...by }),
    /** One of our hooks ran. `unchecked` says what it could not inspect. */
    z.object({ type: z.literal('ran'), moment: z.string(), unchecked: z.optional(z.string()), ...by }),
    /** Rows hold days only, so `seenThatDay` tells the day's earlier occurrences from its later ones. */
    z.object({ type: z.literal('approved'), item: z.string(), what: z.string(), seenThatDay: z.number() }),
    /** Misses are named by their words, which outlive a renumbering. */
    z.object({ type: z.literal('rejected'), what: z.string(), times: z.number() }),
  ] as const;

/** Built on request: the hook only appends, and should not pay for a schema. */
export const eventSchema = () => z.discriminatedUnion('type', variants());

export type NewEvent = z.infer<ReturnType<typeof eventSchema>>;
export type HistoryEvent = NewEvent & { readonly at: string };

export function historyFile(project: Project): string {
  return path.join(project.cloneState, 'history.jsonl');
}

/** One append is one write, so writers need no lock. The leading line break ends any line that a crash left open. */
export function recordEvents(project: Project, events: readonly NewEvent[]): void {
  if (events.length === 0) return;
  const at = new Date().toISOString();
  mkdirSync(project.cloneState, { recursive: true });
  const lines = events.map((event) => JSON.stringify({ version: HISTORY_VERSION, at, ...event }));
  appendFileSync(historyFile(project), `\n${lines.join('\n')}\n`);
}
