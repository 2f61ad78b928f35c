import { agentsWithIds } from '../agents/agents';
import type { DenyFile } from '../agents/formats/rules';
import type { GuardDraft } from '../guards/schema';
import { isLocal } from '../project/local-files';
import { orNothing } from '../project/or-nothing';
import { absolutePath, displayPath, isInside, realPath } from '../project/paths';
import { type FileEdit, planFile } from '../project/plan';
import type { Project } from '../project/project';
import { denialOf } from './denial';
import type { Harness } from './harness';
import { keptLocal, sharedAmong } from './in-git';

export interface DenyRules {
  /** The ids of the agents in use that will refuse it by themselves, and of the others. */
  readonly agents: string[];
  readonly unreached: string[];
  readonly files: string[];
  edits(): FileEdit[];
}

/** The agents' own rules for what a guard forbids. Undefined where none in use can say it in a file of the project. */
export async function denyRulesFor(harness: Harness, guard: GuardDraft): Promise<DenyRules | undefined> {
  const { project } = harness;
  const denial = denialOf(project.root, guard);
  if (!denial) return undefined;
  const local = isLocal(project);
  const offers: (DenyFile & { agent: string })[] = [];
  for (const agent of agentsWithIds(harness.agents)) {
    const file = writable(project, (await agent.rules(project.root)).deny?.(denial, local));
    if (file) offers.push({ ...file, agent: agent.id });
  }
  const shared = await sharedAmong(project, local ? offers.map(({ path }) => path) : []);
  const chosen = offers.filter(({ path }) => !shared.has(path));
  if (chosen.length === 0) return undefined;
  const agents = chosen.map(({ agent }) => agent);
  return {
    agents,
    unreached: harness.agents.filter((id) => !agents.includes(id)),
    files: chosen.map(({ path }) => path),
    edits() {
      const edits = chosen.flatMap(({ path, change }) => planFile(project, path, change));
      return local ? keptLocal(project, edits) : edits;
    },
  };
}

/** A file that cannot be read or parsed is left alone, and so is one behind a symlink out of the repository. */
function writable(project: Project, file: DenyFile | undefined): DenyFile | undefined {
  if (!file) return undefined;
  const real = realPath(absolutePath(project.root, file.path));
  if (!isInside(project.root, real) || !orNothing(() => planFile(project, real, file.change))) return undefined;
  return { ...file, path: displayPath(project.root, real) };
}
