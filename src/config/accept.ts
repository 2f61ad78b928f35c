import { isDeepStrictEqual } from 'node:util';
import { MisslogError } from '../project/errors';
import type { FileEdit, Plan } from '../project/plan';
import { CONFIG_PATH, type Project, requireTrust } from '../project/project';
import { type Accepted, planAccepted, readAccepted, writeAccepted } from './accepted';
import { type Config, parseConfig, readConfig, type Section } from './read-config';

/** Accepts the config as the person was shown it. A broken entry keeps its last accepted form. */
export async function acceptConfig(project: Project, config: Config): Promise<void> {
  const [problem] = config.problems;
  if (!config.readable && problem) {
    throw new MisslogError(`${CONFIG_PATH}:${problem.line}: ${problem.message} Mend that first.`);
  }
  await writeAccepted(
    project,
    withEntries(project, config, () => true),
  );
}

/** Accepts only what differs between two texts, so that a person's edit does not let an agent's through with it. */
export async function acceptEdit(project: Project, before: string | null, after: string | null): Promise<void> {
  const accepted = withEdit(project, before, after);
  if (accepted) await writeAccepted(project, accepted);
}

/** A plan that a person applies is accepted by that act. */
export function planAcceptance(project: Project, plan: Plan): FileEdit[] {
  const edit = plan.edits.find(({ path }) => path === CONFIG_PATH);
  const accepted = edit && withEdit(project, edit.before, edit.after);
  return accepted ? [planAccepted(project, accepted)] : [];
}

/** For the checks that a proposal relies on, whose commands the person has read in it. */
export async function acceptChecks(project: Project, ids: readonly string[]): Promise<void> {
  const config = readConfig(project);
  if (!ids.some((id) => config.checks.has(id))) return;
  const accepted = withEntries(project, config, (section, id) => section === 'checks' && ids.includes(id));
  await writeAccepted(project, accepted);
}

function withEdit(project: Project, before: string | null, after: string | null): Accepted | undefined {
  const [from, to] = [parseConfig(before), parseConfig(after)];
  if (!from.readable || !to.readable) return undefined;
  return withEntries(project, to, (section, id) => !isDeepStrictEqual(from[section].get(id), to[section].get(id)));
}

function withEntries(project: Project, config: Config, isChosen: (section: Section, id: string) => boolean): Accepted {
  requireTrust(project);
  const accepted = readAccepted(project);
  const merge = <Entry>(section: Section, before: ReadonlyMap<string, Entry>, now: ReadonlyMap<string, Entry>) =>
    new Map([
      ...[...before].filter(([id]) => !isChosen(section, id) || config.broken[section].includes(id)),
      ...[...now].filter(([id]) => isChosen(section, id)),
    ]);
  return {
    checks: merge('checks', accepted.checks, config.checks),
    guards: merge('guards', accepted.guards, config.guards),
    drift: merge('drift', accepted.drift, config.drift),
  };
}
