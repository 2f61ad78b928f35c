import path from 'node:path';
import { agentsWithIds } from '../agents/agents';
import type { Agent } from '../agents/formats/agent';
import { LAUNCHER_PATH } from '../agents/formats/hook-dialect';
import { filesWithOurHooks, trustOf } from '../agents/formats/installed';
import type { Check } from '../checks/schema';
import type { InForce } from '../config/in-force';
import type { Config, Section } from '../config/read-config';
import { kindOf } from '../guards/guards';
import type { Guard } from '../guards/schema';
import { isFile } from '../project/file-kind';
import type { Problem } from '../project/problem';
import { CONFIG_PATH, type Project } from '../project/project';
import { listed } from '../project/wording';
import type { Item } from './item';

/** Our own checks and guards. They reach an agent only while that agent really runs our hooks. */
export function configItems(project: Project, config: Config, rules: InForce): Item[] {
  const isLaunchable = isFile(path.join(project.root, LAUNCHER_PATH));
  const hookable = isLaunchable ? agentsWithIds(config.agents).filter((agent) => agent.hooks) : [];
  const obstacles = hookable.map((agent) => obstacleFor(project, agent));
  const hooked = hookable.filter((_agent, index) => !obstacles[index]).map((agent) => agent.id);

  const itemOf = (section: Section, id: string, facts: Pick<Item, 'applies' | 'agents' | 'command'>): Item => {
    const line = config.lineOf([section, id]);
    const change = rules.waiting.find((each) => each.section === section && each.id === id);
    const waits: Problem[] = change
      ? [
          {
            path: CONFIG_PATH,
            line,
            severity: 'warning',
            message: `${change.summary} This waits for you to accept it.`,
            remedy: 'accept',
          },
        ]
      : [];
    const problems = [...config.problems.filter((problem) => problem.item === id), ...waits];
    return {
      id,
      kind: section === 'checks' ? 'check' : 'guard',
      label: id,
      path: CONFIG_PATH,
      line,
      ...facts,
      problems,
      waiting: Boolean(change),
    };
  };
  const unusable = { applies: 'never', agents: [] };
  const guards = new Map(rules.guards);
  const checks = new Map([...config.checks, ...rules.checks]);
  const items = [
    ...[...guards].map(([id, guard]) =>
      itemOf('guards', id, { applies: guardApplies(guard), agents: guard.mode === 'off' ? [] : hooked }),
    ),
    ...[...checks].map(([id, check]) => {
      const agents = rules.checks.get(id)?.on.includes('stop') ? hooked : [];
      return itemOf('checks', id, { applies: checkApplies(check), agents, command: check.run });
    }),
    ...config.broken.guards.filter((id) => !guards.has(id)).map((id) => itemOf('guards', id, unusable)),
    ...config.broken.checks.filter((id) => !checks.has(id)).map((id) => itemOf('checks', id, unusable)),
  ];

  const general: Problem[] = config.problems.filter((problem) => problem.item === undefined);
  for (const obstacle of obstacles) {
    if (obstacle)
      general.push({ path: CONFIG_PATH, line: config.lineOf(['agents']), severity: 'warning', ...obstacle });
  }
  const [first] = general;
  if (first)
    items.push({
      id: CONFIG_PATH,
      kind: 'guard',
      label: 'config.json',
      path: CONFIG_PATH,
      line: first.line,
      applies: '',
      agents: [],
      problems: general,
    });
  return items;
}

/** Why an agent does not run our hooks, as far as files alone can tell. */
function obstacleFor(project: Project, agent: Agent): Pick<Problem, 'message' | 'remedy'> | undefined {
  const opening = `${agent.name} does not run Misslog's hooks`;
  if (!agent.hooks || filesWithOurHooks(project.root, agent.hooks).length === 0) {
    const message = `${opening}, so nothing is enforced there. Set Misslog up again to put them back.`;
    return { message, remedy: 'set-up' };
  }
  const { state, reason, mend } = trustOf(agent, project);
  return state === 'no' ? { message: `${opening}: ${reason}. ${mend}`, remedy: 'doctor' } : undefined;
}

function guardApplies(guard: Guard): string {
  const modes = { block: '', warn: ', warns only', observe: ', only counts', off: ', switched off' };
  return kindOf(guard).describe(guard) + modes[guard.mode];
}

function checkApplies({ on, files }: Check): string {
  return `on ${listed(on) || 'request'}${files?.length ? `, for ${files.join(', ')}` : ''}`;
}
