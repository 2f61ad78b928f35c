import { rmSync } from 'node:fs';
import path from 'node:path';
import { causeOf, MisslogError } from '../project/errors';
import { type Project, requireTrust } from '../project/project';
import { IndexStore } from './index-store';

export function replayFolder(project: Project): string {
  return path.join(project.cloneState, 'replay');
}

/** Deletes the session index, what was fetched for the inbox, and what replays found. The miss log and the history stay. */
export function forgetSessions(project: Project): void {
  requireTrust(project);
  for (const folder of [
    new IndexStore(project).folder,
    path.join(project.cloneState, 'inbox'),
    replayFolder(project),
  ]) {
    try {
      rmSync(folder, { recursive: true, force: true });
    } catch (error) {
      throw new MisslogError(`Cannot delete ${folder}: ${causeOf(error)}.`);
    }
  }
}
