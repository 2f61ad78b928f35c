import { appendFileSync, mkdirSync } from 'node:fs';
import path from 'node:path';
import * as z from 'zod/mini';
import { ownGitDir, type Project } from '../project/project';

export const HISTORY_VERSION = 1;

const text = () => z.optional(z.string());
const by = () => ({ agent: text(), session: text() });

const variants = () =>
  [
    /** A guard or check found something. A guard's catch also has its moment, its mode and any file. */
    z.object({
      type: z.literal('caught'),
      item: z.string(),
      detail: z.string(),
      moment: text(),
      mode: text(),
      path: z.nullish(z.string()),
      ...by(),
    }),
    /** One of our hooks ran. */
    z.object({
      type: z.literal('ran'),
      moment: z.string(),
      /** What it could not inspect. */
      unchecked: text(),
      /** The files that a tool call was going to change, and whether it might change others. */
      wrote: z.optional(z.array(z.string())),
      opaque: z.optional(z.literal(true)),
      subagent: z.optional(z.literal(true)),
      worktree: text(),
      ...by(),
    }),
    /** A person lifted a guard or check for a session. `wrong` says that it should not have caught this at all. */
    z.object({
      type: z.literal('allowed'),
      item: z.string(),
      detail: z.string(),
      caughtAt: z.string(),
      wrong: z.boolean(),
      ...by(),
    }),
    /** A check both passed and failed on one tree. */
    z.object({ type: z.literal('flaky'), item: z.string() }),
    z.object({ type: z.literal('paused'), until: z.nullable(z.string()) }),
    z.object({ type: z.literal('resumed') }),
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

/** Undefined for the main worktree. */
export function worktreeName(project: Project): string | undefined {
  return project.worktreeState === project.cloneState ? undefined : path.basename(ownGitDir(project));
}

/** One append is one write, so writers need no lock. The leading line break ends any line that a crash left open. */
export function recordEvents(project: Project, events: readonly NewEvent[]): void {
  if (events.length === 0) return;
  const at = new Date().toISOString();
  mkdirSync(project.cloneState, { recursive: true });
  const lines = events.map((event) => JSON.stringify({ version: HISTORY_VERSION, at, ...event }));
  appendFileSync(historyFile(project), `\n${lines.join('\n')}\n`);
}
