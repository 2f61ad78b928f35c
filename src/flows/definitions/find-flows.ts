import path from 'node:path';
import { messageOf, MisslogError } from '../../project/errors';
import { entriesIn } from '../../project/file-kind';
import { parseJsonc } from '../../project/jsonc';
import { orNothing } from '../../project/or-nothing';
import type { Project } from '../../project/project';
import { readText } from '../../project/text-file';
import { listed } from '../../project/wording';
import { CHANGE_FLOW } from '../stages/change-flow';
import { FLOWS_PATH, readFlowFile } from '../stages/flow-file';
import { BUILT_IN_LOOPS } from './built-in-loops';
import { completeExperiment } from './complete-experiment';
import type { Flow, Place } from './flow';
import { KitConfig, kitFolder } from './kit-config';
import { loopSchema, type LoopStep } from './loop-schema';
import { member } from './member';
import { parseDefinition } from './parse-definition';

export const LOOPS_PATH = '.misslog/loops';
const KIT_LOOPS_PATH = '.github/harness/loops';

/** A loop or a flow that was found, and has not been read yet. */
export interface Definition extends Place {
  /** What can be said of it even when it cannot run. `kind` is a loop's own, or `flow`. */
  about(): { kind: string; description: string };
  /** Throws for what is wrong with it. */
  read(): Flow;
}

export interface Listed extends Place {
  readonly kind: string;
  readonly description: string;
  /** Why it cannot run. */
  readonly problems: readonly string[];
}

/** Of two with one name, the first counts. Another source of definitions is one more line here. */
function definitions(project: Project): Definition[] {
  return [
    ...filesIn(project, LOOPS_PATH, 'project').map((place) => loopFile(project, place)),
    ...filesIn(project, FLOWS_PATH, 'project').map((place) => flowIn(project, place)),
    ...filesIn(project, path.posix.join(kitFolder(project), KIT_LOOPS_PATH), 'kit').map((place) =>
      loopFile(project, place),
    ),
    ...builtInLoops(project),
    flowIn(project, { name: CHANGE_FLOW.name, origin: 'built-in' }),
  ];
}

/** The files and folders that `listFlows` reads, for a watcher. */
export function definitionPlaces(project: Project): string[] {
  const folders = [LOOPS_PATH, FLOWS_PATH, path.join(kitFolder(project), KIT_LOOPS_PATH)];
  return [...folders.map((folder) => path.join(project.root, folder)), new KitConfig(project).file];
}

export function listFlows(project: Project): Listed[] {
  return offered(project).map((definition) => {
    const { name, origin, path: file } = definition;
    const place = { name, origin, path: file, ...definition.about() };
    try {
      return { ...place, description: definition.read().description, problems: [] };
    } catch (error) {
      return { ...place, problems: messageOf(error).split('\n') };
    }
  });
}

export function readFlow(project: Project, name: string): Flow {
  const found = definitions(project).find((definition) => definition.name === name || definition.path === name);
  if (found) return found.read();
  const names = offered(project).map((definition) => definition.name);
  throw new MisslogError(`There is no loop or flow called "${name}". There are ${listed(names)}.`);
}

/** The JSON files of a folder, each named after its file. */
export function filesIn(project: Project, folder: string, origin: Place['origin']): Required<Place>[] {
  return entriesIn(path.join(project.root, folder))
    .map(({ name }) => name)
    .filter((name) => /^[^.].*\.json$/.test(name))
    .sort()
    .map((name) => ({ name: path.basename(name, '.json'), origin, path: `${folder}/${name}` }));
}

function offered(project: Project): Definition[] {
  return definitions(project).filter(
    ({ name }, index, all) => !name.startsWith('_') && all.findIndex((other) => other.name === name) === index,
  );
}

function loopFile(project: Project, place: Required<Place>): Definition {
  const text = () => readText(path.join(project.root, place.path)) ?? '';
  const said = (key: string) => {
    const value = orNothing(() => member(parseJsonc(text()).value, key));
    return typeof value === 'string' ? value : undefined;
  };
  return {
    ...place,
    about: () => ({ kind: said('kind') ?? 'convergence', description: said('description') ?? '' }),
    read: () => readLoop(project, place, text()),
  };
}

function flowIn(project: Project, place: Place): Definition {
  const text = () =>
    place.path ? (readText(path.join(project.root, place.path)) ?? '') : JSON.stringify(CHANGE_FLOW.json(project));
  const loopCalled = (name: string): LoopStep => {
    const loops = definitions(project).filter((each) => each.about().kind !== 'flow');
    const step = loops.find((each) => each.name === name)?.read().steps[0];
    if (step && step.kind !== 'stage') return step;
    throw new MisslogError(`There is no loop called "${name}". There are ${listed(loops.map((each) => each.name))}.`);
  };
  return {
    ...place,
    about: () => ({ kind: 'flow', description: '' }),
    read: () => readFlowFile(project, place, text(), loopCalled),
  };
}

function builtInLoops(project: Project): Definition[] {
  return Object.entries(BUILT_IN_LOOPS).map(([name, loop]) => {
    const [place, about] = [{ name, origin: 'built-in' } as const, { kind: loop.kind, description: loop.description }];
    const read = () => readLoop(project, place, JSON.stringify({ ...about, ...loop.json(project) }));
    return { ...place, about: () => about, read };
  });
}

function readLoop(project: Project, place: Place, text: string): Flow {
  const step = parseDefinition(project, place, text, loopSchema, { id: place.name, kind: 'convergence' });
  const cwd = place.origin === 'kit' ? kitFolder(project) : '';
  const checks = cwd ? step.checks.map((check) => ({ cwd, ...check })) : step.checks;
  const placed = { ...step, checks };
  const whole = placed.kind === 'experiment' ? completeExperiment(project, placed, cwd) : placed;
  return { ...place, description: step.description, steps: [whole] };
}
