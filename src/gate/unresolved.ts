// What a stop left standing. It is judged again as files change, until it is fixed or a person allows it.
import { rmSync } from 'node:fs';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod/mini';
import { effectsOf } from '../effects/file-text';
import { type Guards, rule, type Ruling } from '../guards/rulings';
import { identityOf } from '../project/finding';
import type { Project } from '../project/project';
import { StoredFormat } from '../project/stored';
import { filesInFolder, type Session, sessionFile } from '../turns/session-files';
import { readTurn, type Turn, turnSchema } from '../turns/turn';
import { readTurnChanges } from '../turns/turn-changes';
import { allowedIn } from './allowances';

const recordSchema = z.object({
  by: z.object({ agent: z.string(), session: z.optional(z.string()) }),
  turn: turnSchema,
  /** The identities of the guards' findings. */
  standing: z.array(z.string()),
});
const stored = new StoredFormat(1, recordSchema);
const fileOf = (project: Project, by: Session, turn: Turn) =>
  sessionFile(project.worktreeState, by, `${turn.startedAt}.unresolved`);

export interface Unresolved extends Ruling {
  readonly by: Session;
}

export async function noteUnresolved(
  project: Project,
  by: Session,
  turn: Turn,
  rulings: readonly Ruling[],
): Promise<void> {
  if (rulings.length === 0 && turn.state !== 'blocked') rmSync(fileOf(project, by, turn), { force: true });
  else await stored.write(fileOf(project, by, turn), { by, turn, standing: rulings.map(identityOf) });
}

export function readUnresolved(project: Project): z.infer<typeof recordSchema>[] {
  const files = filesInFolder(path.join(project.worktreeState, 'turns')).filter((file) =>
    file.endsWith('.unresolved.json'),
  );
  return files.flatMap((file) => stored.read(file) ?? []);
}

/** Whether an agent was sent back to work, and no stop has been seen since. Kiro sends none after that. */
export function isContinuing(project: Project, { by, turn }: z.infer<typeof recordSchema>): boolean {
  const current = readTurn(project, by);
  return current?.startedAt === turn.startedAt && current.state === 'blocked';
}

export async function reviewUnresolved(project: Project, guards: Guards): Promise<Unresolved[]> {
  const found: Unresolved[] = [];
  for (const record of readUnresolved(project)) {
    const { by, turn, standing } = record;
    const [allowed, continues] = [allowedIn(project, by), isContinuing(project, record)];
    const { changes, authorOf, isIgnored } = await readTurnChanges(project, by, turn);
    const shown = guards.filter(([id, { mode }]) => mode !== 'observe' && !allowed.includes(id));
    const { rulings, unchecked } = await rule(shown, effectsOf(project, changes, true), isIgnored);
    const left = rulings.filter(
      (ruling) => standing.includes(identityOf(ruling)) || (continues && authorOf(ruling.path ?? '') === 'agent'),
    );
    const isGrown = left.some((ruling) => !standing.includes(identityOf(ruling)));
    const isSettled = left.length + unchecked.length === 0 && !continues;
    // A stop that came meanwhile knows more than this does.
    const isCurrent = isDeepStrictEqual(stored.read(fileOf(project, by, turn)), record);
    if (isCurrent && isGrown) await noteUnresolved(project, by, turn, left);
    if (isCurrent && isSettled) rmSync(fileOf(project, by, turn), { force: true });
    found.push(...left.map((ruling) => ({ ...ruling, by })));
  }
  return found;
}
