import { readdirSync, rmSync, statSync } from 'node:fs';
import path from 'node:path';
import * as z from 'zod/mini';
import { fileNameFor } from '../project/paths';
import { StoredFormat } from '../project/stored';
import { treeSchema } from '../project/tree-schema';
import type { Gate } from './gate';

const KEPT_DAYS = 30;

const turnSchema = z.object({
  /** The tree at the person's prompt. */
  baseline: z.optional(treeSchema),
  /** Failures that were already there, by check. */
  known: z.array(z.tuple([z.string(), z.string()])),
  blocks: z.number(),
});

export type Turn = z.infer<typeof turnSchema>;

const turns = new StoredFormat(1, turnSchema);
const notices = new StoredFormat(1, z.object({ told: z.array(z.string()) }));

type Session = Pick<Gate, 'project' | 'by'>;

export function readTurn(session: Session): Turn {
  return turns.read(fileOf(session, 'turn')) ?? { known: [], blocks: 0 };
}

export function writeTurn(session: Session, turn: Turn): Promise<void> {
  return turns.write(fileOf(session, 'turn'), turn);
}

/** Those of the notices that this session has not had yet. They then count as told. */
export async function untold(session: Session, said: readonly string[]): Promise<string[]> {
  if (said.length === 0) return [];
  const told = notices.read(fileOf(session, 'told'))?.told ?? [];
  const fresh = said.filter((notice) => !told.includes(notice));
  if (fresh.length > 0) await notices.write(fileOf(session, 'told'), { told: [...told, ...fresh] });
  return fresh;
}

export function forgetOldSessions(session: Session): void {
  const folder = path.dirname(fileOf(session, 'turn'));
  for (const file of readdirSync(folder).map((name) => path.join(folder, name))) {
    const age = Date.now() - (statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? Date.now());
    if (age > KEPT_DAYS * 86_400_000) rmSync(file, { force: true });
  }
}

/** A payload without a session id still gets a session: the day. */
function fileOf({ project, by }: Session, kind: 'turn' | 'told'): string {
  const session = by.session ?? new Date().toDateString();
  return path.join(project.worktreeState, 'turns', `${fileNameFor(`${by.agent}-${session}`)}.${kind}.json`);
}
