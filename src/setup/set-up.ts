import path from 'node:path';
import { AGENTS, agentsWithIds } from '../agents/agents';
import { LAUNCHER_PATH } from '../agents/formats/hook-dialect';
import { applyPlan, readJournal } from '../changes/journal';
import { rememberUserPath } from '../checks/user-path';
import { acceptConfig } from '../config/accept';
import { agentsInUse } from '../config/detect-agents';
import { type Config, parseConfig, readConfig } from '../config/read-config';
import { CONFIG_VERSION } from '../config/schema';
import { MisslogError } from '../project/errors';
import { isFile } from '../project/file-kind';
import { APPEND, setJson } from '../project/jsonc-edit';
import { isLocal, planExclusions, planSharing } from '../project/local-files';
import { realPath } from '../project/paths';
import { type Plan, planFile } from '../project/plan';
import { CONFIG_PATH, type Project, requireRepository } from '../project/project';
import { readText } from '../project/text-file';
import { listed } from '../project/wording';
import { localRuleFiles } from '../rules/in-git';
import { planMcpRemovals } from './add-mcp';
import { detectChecks } from './detect-checks';
import { planHookFile, planHookRemovals, planMerge } from './hook-files';
import { launcherFiles } from './launcher';
import { MCP_LAUNCHER_PATH } from './mcp-entries';
import { refuseTracked } from './refuse-tracked';
import { type Host, installRuntime } from './runtime';
import type { Candidate } from './candidate';

/** It only warns, until a logged miss makes it block. */
const FIRST_GUARDS = { 'keep-tests': { kind: 'keep-tests', mode: 'warn' } };

export interface Choices {
  readonly agents: readonly string[];
  readonly checks: readonly Candidate[];
  /** Keeps all of our files out of git. */
  readonly local: boolean;
}

export interface SetUp {
  readonly plan: Plan;
  /** The config that results. Applying the plan accepts all of it. */
  readonly config: Config;
  /** What the person should know before agreeing. */
  readonly notes: readonly string[];
}

/** What set-up would choose by itself. An existing config is the team's, and gains no checks unasked. */
export function suggestChoices(project: Project): Choices {
  requireRepository(project, 'Set-up');
  const config = readConfig(project);
  const agents = agentsToHook(agentsInUse(project, config));
  const isFirst = !config.exists || (config.checks.size === 0 && beganWithApproval(project));
  return { agents, checks: isFirst ? detectChecks(project) : [], local: isLocal(project) };
}

/** A first approval makes a config too, without asking about checks. */
function beganWithApproval(project: Project): boolean {
  return readJournal(project).some(
    ({ isApproval, edits }) => isApproval && edits.some((edit) => edit.path === CONFIG_PATH && edit.before === null),
  );
}

export function agentsToHook(inUse: readonly string[]): readonly string[] {
  return inUse.length > 0 ? inUse : AGENTS.filter((agent) => agent.hooks).map((agent) => agent.id);
}

export async function planSetUp(project: Project, choices: Choices, openedAt = project.root): Promise<SetUp> {
  const configEdits = planMerge(project, CONFIG_PATH, (text) => withChoices(text, choices));
  const config = parseConfig(configEdits[0]?.after ?? readText(path.join(project.root, CONFIG_PATH)));
  const { edits: hookEdits, hookFiles } = await planHooks(project, config, choices.local);
  const edits = [...configEdits, ...hookEdits];
  const notes = hookFiles.flatMap((planned) => planned.notes);
  const rootOnly = hookFiles.filter(
    ({ agent, file }) => agent.conditions.ignoresRootHooks && file === agent.hooks?.files.shared,
  );
  if (rootOnly.length > 0 && realPath(openedAt) !== project.root) {
    notes.push(
      `Start ${listed(rootOnly.map(({ agent }) => agent.name))} at the repository's root: from a subfolder, no hook runs.`,
    );
  }
  if (configEdits[0]?.before === null && config.checks.size === 0)
    notes.push(`No checks were set up. Add yours to ${CONFIG_PATH}.`);
  return { plan: { title: 'Set up Misslog', edits }, config, notes };
}

/** The launcher and each agent's entries for it. */
export async function planHooks(project: Project, config: Pick<Config, 'agents' | 'log'>, local: boolean) {
  const edits = Object.entries(launcherFiles()).flatMap(([file, text]) => planFile(project, file, () => text));
  const hookFiles = agentsWithIds(config.agents).map((agent) => planHookFile(project, agent, local));
  if (local) {
    await refuseTracked(project, [CONFIG_PATH, ...edits.map((edit) => edit.path)]);
    for (const { agent, edits: own } of hookFiles) {
      const advice = `${agent.name} has no hook file for one clone alone: leave it out, or set up for the team.`;
      if (own.length > 0)
        await refuseTracked(
          project,
          own.map((edit) => edit.path),
          advice,
        );
    }
    edits.push(...planExclusions(project, ['.misslog/', config.log, ...hookFiles.flatMap(({ file }) => file ?? [])]));
  } else {
    const agentFiles = [
      ...AGENTS.flatMap(({ hooks }) => hooks?.files.shared ?? []),
      ...AGENTS.map(({ mcp }) => mcp.file),
      MCP_LAUNCHER_PATH,
      ...(await localRuleFiles(project)),
    ];
    edits.push(...planSharing(project, ['.misslog/', config.log, ...agentFiles]));
  }
  return { edits: [...edits, ...hookFiles.flatMap((planned) => planned.edits)], hookFiles };
}

export async function applySetUp(project: Project, { plan, config }: SetUp, host: Host): Promise<void> {
  await equipClone(project, host);
  await applyPlan(project, plan);
  await acceptConfig(project, config);
}

/** What committed hooks need on this machine. A teammate gets it by opening the project, or by accepting its config. */
export async function equipClone(project: Project, host: Host): Promise<void> {
  await installRuntime(host);
  await rememberUserPath(project);
}

export function hasLauncher(project: Project): boolean {
  return isFile(path.join(project.root, LAUNCHER_PATH));
}

/** Takes out our hooks, our MCP entries and their launchers. The config, the log, steering and skills stay. */
export function planUninstall(project: Project): Plan {
  const hookEdits = planHookRemovals(project, planMcpRemovals(project));
  const launcherEdits = Object.keys(launcherFiles()).flatMap((file) => planFile(project, file, () => null));
  return { title: "Remove Misslog's hooks", edits: [...hookEdits, ...launcherEdits] };
}

function withChoices(text: string | null, { agents, checks }: Choices): string {
  if (!text?.trim()) {
    const listedChecks = Object.fromEntries(checks.map(({ id, check }) => [id, check]));
    return setJson('', [], { version: CONFIG_VERSION, agents, checks: listedChecks, guards: FIRST_GUARDS });
  }
  const { readable, problems, agents: present } = parseConfig(text);
  const flaw = problems.find(({ message }) => !readable || message.startsWith('"agents"'));
  if (flaw) throw new MisslogError(`Line ${flaw.line}: ${flaw.message}`);
  const withAgents = agents
    .filter((id) => !present.includes(id))
    .reduce((merged, id) => setJson(merged, ['agents', APPEND], id), text);
  return checks.reduce((merged, { id, check }) => setJson(merged, ['checks', id], check), withAgents);
}
