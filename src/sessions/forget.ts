import { rmSync } from 'node:fs';
import path from 'node:path';
import { type Project, requireTrust } from '../project/project';
import { IndexStore } from './index-store';

/** Deletes the session index, and what was fetched for the inbox. The miss log and the history stay. */
export function forgetSessions(project: Project): void {
  requireTrust(project);
  for (const folder of [new IndexStore(project).folder, path.join(project.cloneState, 'inbox')]) {
    rmSync(folder, { recursive: true, force: true });
  }
}
