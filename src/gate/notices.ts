import * as z from 'zod/mini';
import type { Project } from '../project/project';
import { StoredFormat } from '../project/stored';
import { type Session, sessionFile } from '../turns/session-files';

const stored = new StoredFormat(1, z.object({ told: z.array(z.string()) }));

/** Those of the notices that this session has not had yet. They then count as told. */
export async function untold(project: Project, by: Session, said: readonly string[]): Promise<string[]> {
  const file = sessionFile(project.worktreeState, by, 'told');
  const told = stored.read(file)?.told ?? [];
  const fresh = said.filter((notice) => !told.includes(notice));
  if (fresh.length > 0) await stored.write(file, { told: [...told, ...fresh] });
  return fresh;
}
