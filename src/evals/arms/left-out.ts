// The edits behind --without and --ablate.
import { inForce } from '../../config/in-force';
import { readConfig } from '../../config/read-config';
import { launchedBy } from '../../agents/formats/hook-dialect';
import { configItems } from '../../harness/config-items';
import type { Item } from '../../harness/item';
import { scanHarness } from '../../harness/scan';
import { MisslogError } from '../../project/errors';
import type { FileEdit } from '../../project/plan';
import { CONFIG_PATH, type Project } from '../../project/project';
import { editsWithout } from '../../rules/without-item';

export interface LeftOut {
  readonly id: string;
  readonly edits: readonly FileEdit[];
}

/** `harness` has the files that a trial gets. */
export async function withoutOne(project: Project, harness: ReadonlySet<string>, id: string): Promise<LeftOut> {
  const item = (await itemsOf(project)).find((each) => each.id === id.replace(/^\.\//, ''));
  if (!item) throw new MisslogError(`The harness has no item "${id}". "misslog list" shows them.`);
  if (!harness.has(item.path))
    throw new MisslogError(`${id} is your own, or git ignores it. No trial gets it, so there is nothing to leave out.`);
  return { id: item.id, edits: await editsWithout(project, item) };
}

/** Each item that would reach this agent, or any agent where none is named. */
export async function withoutEach(
  project: Project,
  harness: ReadonlySet<string>,
  agent?: string,
): Promise<{ each: LeftOut[]; notes: string[] }> {
  const { checks, guards } = readConfig(project);
  const reaches = ({ id, kind, agents, command }: Item) => {
    if (kind === 'guard') return (guards.get(id)?.mode ?? 'off') !== 'off';
    if (kind === 'check') return checks.get(id)?.on.includes('stop') === true;
    return !launchedBy(command) && (agent ? agents.includes(agent) : agents.length > 0);
  };
  const [each, notes]: [LeftOut[], string[]] = [[], []];
  for (const item of (await itemsOf(project)).filter((one) => harness.has(one.path) && reaches(one))) {
    try {
      each.push({ id: item.id, edits: await editsWithout(project, item) });
    } catch (error) {
      if (!(error instanceof MisslogError)) throw error;
      notes.push(`${item.id} has no arm. ${error.message}`);
    }
  }
  if (each.length === 0) throw new MisslogError('--ablate found no item of this project that the agent loads.');
  return { each, notes };
}

async function itemsOf(project: Project): Promise<Item[]> {
  const config = readConfig(project);
  const own = configItems(project, config, inForce(config, config)).filter(({ id }) => id !== CONFIG_PATH);
  return [...own, ...(await scanHarness(project))];
}
