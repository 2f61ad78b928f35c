import { existsSync, rmSync } from 'node:fs';
import path from 'node:path';
import { entriesIn, entryAt } from '../project/file-kind';
import { fileNameFor } from '../project/paths';
import type { Project } from '../project/project';

export const DAY_MS = 86_400_000;

/** One conversation with one agent. */
export interface Session {
  readonly agent: string;
  readonly session?: string;
}

/** A payload without a session id still gets a session: the day. */
export function sessionFile(state: string, { agent, session }: Session, kind: string, extension = 'json'): string {
  return path.join(
    state,
    'turns',
    `${fileNameFor(`${agent}-${session ?? new Date().toDateString()}`)}.${kind}.${extension}`,
  );
}

export function hasTurn({ worktreeState }: Project, by: Session): boolean {
  return ['turn', 'ready'].some((kind) => existsSync(sessionFile(worktreeState, by, kind)));
}

export function filesInFolder(folder: string): string[] {
  return entriesIn(folder).map(({ name }) => path.join(folder, name));
}

export function removeOlderThan(days: number, files: readonly string[]): void {
  for (const file of files) {
    if (Date.now() - (entryAt(file)?.mtimeMs ?? Date.now()) > days * DAY_MS)
      rmSync(file, { force: true, recursive: true });
  }
}
