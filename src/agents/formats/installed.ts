import path from 'node:path';
import { messageOf } from '../../project/errors';
import { isFolder } from '../../project/file-kind';
import type { Project } from '../../project/project';
import { readText } from '../../project/text-file';
import { oneLine } from '../../project/wording';
import type { Agent } from './agent';
import type { Trust } from './hook-conditions';
import type { HookDialect } from './hook-dialect';

/** The files, from the root, out of which the agent would run all of our hooks. */
export function filesWithOurHooks(root: string, dialect: HookDialect): string[] {
  return [...new Set(Object.values(dialect.files))].filter((file) => {
    try {
      return dialect.runsOurHooks(readText(path.join(root, file)) ?? '');
    } catch {
      // The scan reports the file that cannot be read.
      return false;
    }
  });
}

export function trustOf(agent: Agent, project: Project): Trust {
  const home = agent.homeFolder();
  try {
    const trust = agent.conditions.trust(project, home);
    // The config names the whole team's agents. One that this person has never started is no fault of theirs.
    const isUnused = trust.state === 'no' && !trust.isProjects && !isFolder(home);
    return isUnused ? { ...trust, state: 'unknown', reason: 'it has not been started on this machine' } : trust;
  } catch (error) {
    return { state: 'unknown', reason: `its settings cannot be read: ${oneLine(messageOf(error), 200)}` };
  }
}
