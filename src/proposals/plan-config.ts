import { agentsWithIds } from '../agents/agents';
import { filesWithOurHooks } from '../agents/formats/installed';
import { CONFIG_VERSION } from '../config/schema';
import { MisslogError } from '../project/errors';
import { setJson } from '../project/jsonc-edit';
import { isLocal } from '../project/local-files';
import { type FileEdit, planFile } from '../project/plan';
import { CONFIG_PATH, requireRepository } from '../project/project';
import { rememberedFor } from '../project/remembered';
import { agentsToHook, hasLauncher, planHooks } from '../setup/set-up';
import type { Entry } from './fit-config';
import type { Situation } from './situation';

/** The hooks that are still missing, which are the same for every proposal. Without them, a guard only looks like protection. */
const missingHooks = rememberedFor(async ({ project, config, agents }: Situation) => {
  const unhooked = agentsWithIds(agentsToHook(agents))
    .filter(({ hooks }) => hooks && filesWithOurHooks(project.root, hooks).length === 0)
    .map(({ id }) => id);
  const isNeeded = unhooked.length > 0 || !hasLauncher(project);
  return isNeeded ? planHooks(project, { agents: unhooked, log: config.log }, isLocal(project)) : undefined;
});

export async function planConfig(
  situation: Situation,
  entries: readonly Entry[],
): Promise<{ edits: FileEdit[]; wiring: FileEdit[]; notes: string[] }> {
  const { project, config, agents } = situation;
  if (entries.length === 0) return { edits: [], wiring: [], notes: [] };
  requireRepository(project, 'A guard or a check');
  if (!config.readable)
    throw new MisslogError(`${CONFIG_PATH} cannot be read, so nothing can be added to it. Mend it first.`);
  const hooks = await missingHooks(situation);
  const edits = planFile(project, CONFIG_PATH, (text) => {
    const base = text?.trim() ? text : setJson('', [], { version: CONFIG_VERSION });
    const start = hooks && config.agents.length === 0 ? setJson(base, ['agents'], agentsToHook(agents)) : base;
    return entries
      .flatMap(({ settings }) => settings)
      .reduce((json, [path, value]) => setJson(json, path, value), start);
  });
  return {
    edits,
    wiring: hooks?.edits.map((edit) => ({ ...edit, isWiring: true })) ?? [],
    notes: hooks?.hookFiles.flatMap(({ notes }) => notes) ?? [],
  };
}
