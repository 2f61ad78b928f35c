import { parseJsonc } from '../../project/jsonc';
import { displayPath, isInside } from '../../project/paths';
import type { Project } from '../../project/project';
import { readText } from '../../project/text-file';
import { type Fields, fieldsOf } from './payload';

/** What an agent needs, beyond its hook file, before it runs our hooks. */
export interface HookConditions {
  /** Reads the agent's own settings in `home`, and starts no process. May throw where one cannot be read. */
  trust(project: Project, home: string): Trust;
  /** What the person has to do once after set-up. */
  readonly afterSetUp?: string;
  /** The agent does not look upwards for the shared hook file when it is started in a subfolder. */
  readonly ignoresRootHooks: boolean;
}

export interface Trust {
  readonly state: 'yes' | 'no' | 'unknown';
  /** Why it is not "yes". */
  readonly reason?: string;
  readonly mend?: string;
  /** The cause lies in the project's files, and so holds for everyone. */
  readonly isProjects?: boolean;
}

export const TRUSTED: Trust = { state: 'yes' };

/** For the setting by which some agents switch off every hook. */
export function switchedOffIn(root: string, file: string): Trust {
  const reason = `${displayPath(root, file)} switches all hooks off`;
  return { state: 'no', reason, mend: 'Take "disableAllHooks" out of it.', isProjects: isInside(root, file) };
}

/** A missing or broken file holds no settings. */
export function settingsIn(file: string): Fields {
  return fieldsOf(parseJsonc(readText(file) ?? '').value);
}
