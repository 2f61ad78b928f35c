import { appendFileSync, mkdirSync } from 'node:fs';
import path from 'node:path';
import type * as z from 'zod/mini';
import { ownGitDir, type Project } from '../project/project';
import type { eventSchema } from './event-schema';

export const HISTORY_VERSION = 1;

export type NewEvent = z.infer<typeof eventSchema>;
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
