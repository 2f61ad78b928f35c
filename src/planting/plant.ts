import { agentsWithIds } from '../agents/agents';
import { agentsInUse } from '../config/detect-agents';
import { type Config, readConfig } from '../config/read-config';
import { type CopyOptions, withCopy } from '../copies/scratch-copy';
import { recordEvents } from '../history/history';
import { causeOf, MisslogError } from '../project/errors';
import { CONFIG_PATH, type Project, requireRepository, requireTrust } from '../project/project';
import { listed } from '../project/wording';
import { entryHash, type Planting, sumUp, type Tried } from './planting';
import { tryCheck, type Trying } from './try-check';
import { hookFiles, tryGuard } from './try-guard';

export interface PlantOptions {
  readonly signal: AbortSignal;
  /** `done` and `total` count items. */
  readonly onProgress?: (done: number, total: number, step: string) => void;
}

/** Tries the named checks and guards, or all of them, and records each result. A person asks, so none has to be accepted. */
export async function plant(project: Project, names: readonly string[], options: PlantOptions): Promise<Planting[]> {
  requireTrust(project);
  requireRepository(project, 'Planting a bug');
  const { signal, onProgress } = options;
  const config = readConfig(project);
  const ids = chosenIn(config, names);
  const agents = agentsWithIds(agentsInUse(project, config));
  const layers = [...config.guards.values()].flatMap((guard) => (guard.kind === 'layers' ? [guard.layers] : []));
  const results: Planting[] = [];

  const tryEach = async <Item>(
    kind: Planting['kind'],
    all: ReadonlyMap<string, Item>,
    copying: CopyOptions,
    tryOne: (id: string, item: Item, trying: Trying) => Promise<Tried>,
  ) => {
    const items = [...all].filter(([id]) => ids.includes(id));
    if (items.length === 0) return;
    onProgress?.(results.length, ids.length, 'making a scratch copy');
    await withCopy(project, { ...copying, signal }, async (copy) => {
      for (const [id, item] of items) {
        await copy.reset();
        const onStep = (step: string) => onProgress?.(results.length, ids.length, `${id}: ${step}`);
        const tried = await tryOne(id, item, { project, copy, layers, signal, onStep }).catch((error: unknown) => {
          signal.throwIfAborted();
          if (error instanceof MisslogError) return { untried: `It could not be tried: ${error.message}` };
          throw error;
        });
        results.push(recorded(project, config, sumUp(id, kind, tried)));
      }
    }).finally(() => signal.throwIfAborted());
  };
  const overlay = hookFiles(project);
  await tryEach('guard', config.guards, { dependencies: false, overlay }, (id, guard, trying) =>
    tryGuard(id, guard, agents, trying),
  );
  await tryEach('check', config.checks, { overlay }, tryCheck);
  return results;
}

/** A result may have taken minutes, so it is still given where the history cannot take it. */
function recorded(project: Project, config: Config, result: Planting): Planting {
  const { item, outcome, caught, missed, unknown, summary } = result;
  try {
    const entry = entryHash(config, item);
    recordEvents(project, [{ type: 'planted', item, outcome, caught, missed, unknown, summary, entry }]);
    return result;
  } catch (error) {
    return { ...result, notes: [...result.notes, `The history could not keep this result: ${causeOf(error)}.`] };
  }
}

function chosenIn({ checks, guards, problems, readable }: Config, names: readonly string[]): string[] {
  const flaw = problems.find(
    ({ severity, item }) => severity === 'error' && (!readable || names.length === 0 || names.includes(item ?? '')),
  );
  if (flaw) throw new MisslogError(`${CONFIG_PATH}:${flaw.line}: ${flaw.message}`);
  const ids = [...checks.keys(), ...guards.keys()];
  if (ids.length === 0) throw new MisslogError(`${CONFIG_PATH} has no check or guard to plant a bug for.`);
  const unknown = names.find((name) => !ids.includes(name));
  if (unknown !== undefined)
    throw new MisslogError(`No check or guard is named "${unknown}". The config has ${listed(ids)}.`);
  return names.length > 0 ? [...new Set(names)] : ids;
}
