import path from 'node:path';
import { readConfig } from '../../config/read-config';
import { MisslogError } from '../../project/errors';
import { absolutePath, isInside } from '../../project/paths';
import type { FileEdit, Plan } from '../../project/plan';
import { encodeLike } from '../../project/text-file';
import { AFTER, type Arm, BEFORE } from '../runs/run';
import { differing, digestOf, type Entry, type Files } from './files';
import type { Snapshot } from './snapshot';
import { type Version, withFiles } from './versions';

const WORKING_TREE = 'the working tree';

/** Two commits, or one of the other three. By default, HEAD against the working tree. */
export interface ArmChoice {
  readonly before?: string;
  readonly after?: string;
  /** An item's id. `before` lacks it. */
  readonly without?: string;
  readonly ablate?: boolean;
  /** A proposal's plan, which `after` has applied. */
  readonly proposal?: Pick<Plan, 'title' | 'edits'>;
}

/** Every arm names the same files, so that none of them is left to the code. */
export interface FilledArm extends Arm {
  readonly files: Files;
}

interface Side extends Pick<Arm, 'name' | 'label' | 'without'> {
  readonly version: Version;
  /** Files that belong to it wherever they lie. */
  readonly edited?: readonly string[];
}

export async function makeArms(
  snapshot: Snapshot,
  choice: ArmChoice,
  agent?: string,
): Promise<{ arms: FilledArm[]; notes: string[] }> {
  const { sides, notes = [] } = await sidesFor(snapshot, choice, agent);
  const names = new Set<string>();
  for (const { version, edited = [] } of sides)
    for (const name of [...(await snapshot.namesIn(version)), ...edited]) names.add(name);
  const filled = [];
  for (const { version, name, label, without } of sides) {
    const files = new Map<string, Entry | null>();
    for (const file of names) files.set(file, await version.read(file));
    filled.push({ name, label, without, files });
  }
  const after = filled.find(({ name }) => name === AFTER)?.files ?? new Map();
  const arms = filled.map((arm) => ({ ...arm, digest: digestOf(arm.files), differs: differing(arm.files, after) }));
  return { arms, notes };
}

async function sidesFor(
  snapshot: Snapshot,
  choice: ArmChoice,
  agent?: string,
): Promise<{ sides: Side[]; notes?: string[] }> {
  const { before, after, without, ablate, proposal } = choice;
  if ([before ?? after, without, ablate === true || undefined, proposal].filter((way) => way !== undefined).length > 1)
    throw new MisslogError('Choose the arms in one way: --before and --after, --without, --ablate or --proposal.');
  const { project, working } = snapshot;
  const asItIs = { name: AFTER, label: WORKING_TREE, version: working };
  if (proposal) {
    const applied = {
      name: AFTER,
      label: `${WORKING_TREE} with "${proposal.title}"`,
      ...(await edited(snapshot, proposal.edits)),
    };
    return { sides: [{ ...asItIs, name: BEFORE }, applied] };
  }
  if (without !== undefined || ablate) {
    const [{ withoutEach, withoutOne }, harness] = await Promise.all([import('./left-out'), snapshot.namesIn(working)]);
    const { each, notes } =
      without === undefined
        ? await withoutEach(project, harness, agent)
        : { each: [await withoutOne(project, harness, without)], notes: [] };
    const sides = each.map(async ({ id, edits }) => ({
      name: ablate ? `without ${id}` : BEFORE,
      label: `${WORKING_TREE} without ${id}`,
      without: id,
      // Your own link to the item is outside the project, and in no trial.
      ...(await edited(
        snapshot,
        edits.filter((edit) => working.names.has(edit.path)),
      )),
    }));
    return { sides: [...(await Promise.all(sides)), asItIs], notes };
  }
  const atCommit = async (name: string, ref: string) => {
    const commit = await snapshot.resolve(ref, `--${name}`);
    const version = await snapshot.at(commit);
    const label = commit.startsWith(ref) ? commit.slice(0, 7) : `${ref} (${commit.slice(0, 7)})`;
    // No commit has a local set-up. Between two commits it is a given, and no difference.
    return { name, label, version: after === undefined ? version : withFiles(version, snapshot.local) };
  };
  return {
    sides: [await atCommit(BEFORE, before ?? 'HEAD'), after === undefined ? asItIs : await atCommit(AFTER, after)],
  };
}

async function edited(
  { project, working }: Snapshot,
  edits: readonly FileEdit[],
): Promise<Pick<Side, 'version' | 'edited'>> {
  const { log } = readConfig(project);
  const files = new Map<string, Entry | null>();
  for (const { path: name, after, executable } of edits) {
    const file = absolutePath(project.root, name);
    if (name === log || (project.gitDir && isInside(project.gitDir, file))) continue;
    if (name.startsWith('~/') || path.isAbsolute(name) || !isInside(project.root, file))
      throw new MisslogError(
        `This changes ${name}, which is your own and not the project's. No trial gets such a file.`,
      );
    const earlier = await working.read(name);
    const kind = (executable ?? earlier?.kind === 'executable') ? 'executable' : 'file';
    files.set(name, after === null ? null : { kind, content: encodeLike(earlier?.content ?? null, after) });
  }
  return { version: withFiles(working, files), edited: [...files.keys()] };
}
