import path from 'node:path';
import * as z from 'zod/mini';
import type { Project } from '../project/project';
import { StoredFormat } from '../project/stored';
import { stampOf } from '../project/tree';
import { DAY_MS } from './session-files';

const saveSchema = z.object({ path: z.string(), at: z.number(), stamp: z.string() });
const stored = new StoredFormat(1, z.object({ saves: z.array(saveSchema) }));
const fileOf = (project: Project) => path.join(project.worktreeState, 'saves.json');

/** The latest time that the person wrote, created or deleted a file, in the editor or by a plan. */
export type Save = z.infer<typeof saveSchema>;

export function readSaves(project: Project): Save[] {
  return stored.read(fileOf(project))?.saves ?? [];
}

export function noteSaves(project: Project, files: readonly string[]): Promise<void> {
  const [at, saved] = [Date.now(), new Set(files)];
  const kept = readSaves(project).filter((save) => at - save.at < DAY_MS && !saved.has(save.path));
  const fresh = files.map((file) => ({ path: file, at, stamp: stampOf(project, file) }));
  return stored.write(fileOf(project), { saves: [...kept, ...fresh] });
}
