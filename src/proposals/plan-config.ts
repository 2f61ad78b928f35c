import { agentsWithIds } from '../agents/agents';
import { filesWithOurHooks } from '../agents/formats/installed';
import { CONFIG_VERSION } from '../config/schema';
import { MisslogError } from '../project/errors';
import { setJson } from '../project/jsonc-edit';
import { isLocal } from '../project/local-files';
import { type FileEdit, planFile } from '../project/plan';
import { CONFIG_PATH, requireRepository } from '../project/project';
import { agentsToHook, hasLauncher, planHooks } from '../setup/set-up';
import type { Entry } from './fit-config';
import type { Situation } from './situation';

/** The config with these entries, and the hooks that are still missing. Without those, a guard only looks like protection. */
export async function planConfig(
  { project, config, agents: inUse }: Situation,
  entries: readonly Entry[],
): Promise<{ edits: FileEdit[]; wiring: FileEdit[]; notes: string[] }> {
  if (entries.length === 0) return { edits: [], wiring: [], notes: [] };
  requireRepository(project, 'A guard or a check');
  if (!config.readable)
    throw new MisslogError(`${CONFIG_PATH} cannot be read, so nothing can be added to it. Mend it first.`);
  const agents = agentsToHook(inUse);
  const unhooked = agentsWithIds(agents)
    .filter(({ hooks }) => hooks && filesWithOurHooks(project.root, hooks).length === 0)
    .map(({ id }) => id);
  const needsHooks = unhooked.length > 0 || !hasLauncher(project);
  const edits = planFile(project, CONFIG_PATH, (text) => {
    const base = text?.trim() ? text : setJson('', [], { version: CONFIG_VERSION });
    const start = needsHooks && config.agents.length === 0 ? setJson(base, ['agents'], agents) : base;
    return entries
      .flatMap(({ settings }) => settings)
      .reduce((json, [path, value]) => setJson(json, path, value), start);
  });
  const hooks = needsHooks
    ? await planHooks(project, { agents: unhooked, log: config.log }, isLocal(project))
    : undefined;
  return {
    edits,
    wiring: hooks?.edits.map((edit) => ({ ...edit, isWiring: true })) ?? [],
    notes: hooks?.hookFiles.flatMap(({ notes }) => notes) ?? [],
  };
}
