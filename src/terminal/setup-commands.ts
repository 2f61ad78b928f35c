import { agentById, agentNames, AGENTS } from '../agents/agents';
import { applyPlan } from '../changes/journal';
import { acceptConfig } from '../config/accept';
import { readAccepted } from '../config/accepted';
import { inForce } from '../config/in-force';
import { readConfig } from '../config/read-config';
import { MisslogError } from '../project/errors';
import { requireRepository } from '../project/project';
import { listed } from '../project/wording';
import { applySetUp, equipClone, hasLauncher, planSetUp, planUninstall, suggestChoices } from '../setup/set-up';
import type { Candidate } from '../setup/candidate';
import { placeAfterTrial, tryCheck } from '../setup/try-checks';
import { command, type Invocation } from './command';
import { filesJson } from './json';
import { changedFileLines, columns, editLines, toned } from './lines';

export const initCommand = command({
  usage: 'init',
  summary: 'find the agents and checks in use, and install the hooks',
  options: {
    '--agents <list>': `comma-separated, from ${AGENTS.map((agent) => agent.id).join(', ')}`,
    '--local': 'keep all of our files out of git',
    '--no-local': 'share a set-up that was local',
    '--no-trial': 'do not run the checks once to time them',
  },
  example: 'misslog init --agents kiro,claude',
  async run(invocation) {
    const { project, terminal, host } = invocation;
    const options = invocation.options;
    const suggested = suggestChoices(project);
    const agents = options.agents === undefined ? suggested.agents : parseAgents(options.agents);
    const choices = { ...suggested, agents, local: options.local ?? suggested.local };
    // Planned before the trial as well, so that a file which stands in the way is found at once.
    await planSetUp(project, choices);
    const checks = options.trial ? await tryChecks(invocation, suggested.checks) : suggested.checks;

    const setUp = await planSetUp(project, { ...choices, checks }, process.cwd());
    const { plan, config, notes } = setUp;
    const accepted = inForce(config, readAccepted(project)).waiting.map((change) => change.summary);
    const isCurrent = plan.edits.length === 0 && accepted.length === 0;
    if (!isCurrent) {
      terminal.say([...editLines(plan.edits), ...accepted]);
      await terminal.requireConsent('Apply this, and let those checks run by themselves?');
    }
    await applySetUp(project, setUp, host);
    const done = `Misslog is ${isCurrent ? 'already ' : ''}set up for ${listed(agentNames(config.agents))}.`;
    return {
      json: {
        agents: config.agents,
        checks: [...config.checks.keys()],
        local: choices.local,
        files: filesJson(plan),
        notes,
      },
      lines: [done, ...changedFileLines(plan), ...notes.map((note) => toned('yellow', note))],
    };
  },
});

export function parseAgents(list: string, option = '--agents'): string[] {
  const ids = list
    .toLowerCase()
    .split(/[\s,]+/)
    .filter(Boolean);
  const unknown = ids.length === 0 ? '' : ids.find((id) => !agentById(id));
  if (unknown === undefined) return [...new Set(ids)];
  throw new MisslogError(
    `${option} takes ${listed(
      AGENTS.map((agent) => agent.id),
      'or',
    )}, but got "${unknown}".`,
  );
}

async function tryChecks(
  { project, terminal, signal }: Invocation,
  found: readonly Candidate[],
): Promise<readonly Candidate[]> {
  if (found.length === 0) return found;
  terminal.say(['Found these checks:', ...columns(found.map(({ id, check }) => ['', id, check.run]))]);
  if (!(await terminal.agrees('Run each once, to see how long it takes?'))) return found;
  const placed: Candidate[] = [];
  for (const candidate of found) {
    const trial = await tryCheck(project, candidate, signal);
    signal.throwIfAborted();
    terminal.say([`${candidate.id} ${trial.outcome}`]);
    const related = trial.slow && candidate.related;
    placed.push(
      ...placeAfterTrial(trial, related ? await terminal.agrees(`Run "${related.run}" at stop instead?`) : false),
    );
  }
  return placed;
}

export const acceptCommand = command({
  usage: 'accept',
  summary: 'let new or changed checks run, and weakened guards take effect',
  example: 'misslog accept',
  async run({ project, terminal, host }) {
    requireRepository(project, 'Accepting a config');
    const config = readConfig(project);
    const { waiting } = inForce(config, readAccepted(project));
    terminal.say(waiting.map((change) => change.summary));
    if (terminal.canAsk && waiting.length > 0) await terminal.requireConsent('Accept this?');
    await acceptConfig(project, config);
    if (hasLauncher(project)) await equipClone(project, host);
    return { json: { accepted: waiting }, lines: [waiting.length > 0 ? 'Accepted.' : 'Nothing was waiting.'] };
  },
});

export const uninstallCommand = command({
  usage: 'uninstall',
  summary: 'take out our hooks, keeping the config, the log, steering and skills',
  example: 'misslog uninstall',
  async run({ project }) {
    const plan = planUninstall(project);
    await applyPlan(project, plan);
    const done = plan.edits.length > 0 ? "Misslog's hooks are removed." : 'Misslog has no hooks here.';
    return { json: { files: filesJson(plan) }, lines: [done, ...changedFileLines(plan)] };
  },
});
