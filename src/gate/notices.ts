import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { codeOf } from '../project/errors';
import { orNothing } from '../project/or-nothing';
import type { Project } from '../project/project';
import { sha256 } from '../project/sha256';
import { type Session, sessionFile } from '../turns/session-files';

/**
 * Whether this is the first time that the session gets the notice. Undefined where that cannot be noted. The mark is
 * an empty file, which only one of several hooks can create, and which still fits on most full disks.
 */
export function isUntold(project: Project, by: Session, notice: string): boolean | undefined {
  const mark = sessionFile(project.worktreeState, by, sha256(notice).slice(0, 16), 'told');
  orNothing(() => mkdirSync(path.dirname(mark), { recursive: true }));
  try {
    writeFileSync(mark, '', { flag: 'wx' });
    return true;
  } catch (error) {
    return codeOf(error) === 'EEXIST' ? false : undefined;
  }
}
