import { isDeepStrictEqual } from 'node:util';
import { MisslogError } from '../project/errors';
import type { Plan } from '../project/plan';
import { CONFIG_PATH, type Project, requireTrust } from '../project/project';
import { readAccepted, writeAccepted } from './accepted';
import { type Config, parseConfig, readConfig, type Section } from './read-config';

/** Accepts the config as the person was shown it. A broken entry keeps its last accepted form. */
export async function acceptConfig(project: Project, config: Config): Promise<void> {
  const [problem] = config.problems;
  if (!config.readable && problem) {
    throw new MisslogError(`${CONFIG_PATH}:${problem.line}: ${problem.message} Mend that first.`);
  }
  await acceptEntries(project, config, () => true);
}

/** Accepts only what differs between two texts, so that a person's edit does not let an agent's through with it. */
export async function acceptEdit(project: Project, before: string | null, after: string | null): Promise<void> {
  const [from, to] = [parseConfig(before), parseConfig(after)];
  if (!from.readable || !to.readable) return;
  await acceptEntries(project, to, (section, id) => !isDeepStrictEqual(from[section].get(id), to[section].get(id)));
}

/** A plan that a person applied is accepted by that act. */
export async function acceptPlan(project: Project, plan: Plan): Promise<void> {
  const edit = plan.edits.find(({ path }) => path === CONFIG_PATH);
  if (edit) await acceptEdit(project, edit.before, edit.after);
}

/** For the checks that a proposal relies on, whose commands the person has read in it. */
export async function acceptChecks(project: Project, ids: readonly string[]): Promise<void> {
  const config = readConfig(project);
  if (ids.some((id) => config.checks.has(id)))
    await acceptEntries(project, config, (section, id) => section === 'checks' && ids.includes(id));
}

async function acceptEntries(project: Project, config: Config, isChosen: (section: Section, id: string) => boolean) {
  requireTrust(project);
  const accepted = readAccepted(project);
  const merge = <Entry>(section: Section, before: ReadonlyMap<string, Entry>, now: ReadonlyMap<string, Entry>) =>
    new Map([
      ...[...before].filter(([id]) => !isChosen(section, id) || config.broken[section].includes(id)),
      ...[...now].filter(([id]) => isChosen(section, id)),
    ]);
  await writeAccepted(project, {
    checks: merge('checks', accepted.checks, config.checks),
    guards: merge('guards', accepted.guards, config.guards),
    drift: merge('drift', accepted.drift, config.drift),
  });
}
