import path from 'node:path';
import { AGENTS, agentsWithIds } from '../agents/agents';
import { LAUNCHER_PATH } from '../agents/formats/hook-dialect';
import { applyPlan } from '../changes/journal';
import { rememberUserPath } from '../checks/user-path';
import { acceptConfig } from '../config/accept';
import { type Config, parseConfig, readConfig } from '../config/read-config';
import { CONFIG_VERSION } from '../config/schema';
import { messageOf, MisslogError } from '../project/errors';
import { isFile } from '../project/file-kind';
import { git, splitNames } from '../project/git';
import { parseJsonc } from '../project/jsonc';
import { APPEND, setJson } from '../project/jsonc-edit';
import { isLocal, planExclusions } from '../project/local-files';
import { type FileEdit, type Plan, planFile } from '../project/plan';
import { CONFIG_PATH, type Project, requireRepository } from '../project/project';
import { readText } from '../project/text-file';
import { listed } from '../project/wording';
import { agentsInUse } from './detect-agents';
import { detectChecks } from './detect-checks';
import { launcherFiles } from './launcher';
import { type Host, installRuntime } from './runtime';
import type { Candidate } from './toolchains';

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
  const inUse = agentsInUse(project, config);
  const agents = inUse.length > 0 ? inUse : AGENTS.filter((agent) => agent.hooks).map((agent) => agent.id);
  return { agents, checks: config.exists ? [] : detectChecks(project), local: isLocal(project) };
}

export async function planSetUp(project: Project, choices: Choices): Promise<SetUp> {
  const configEdits = planMerge(project, CONFIG_PATH, (text) => withChoices(text, choices));
  const config = parseConfig(configEdits[0]?.after ?? readText(path.join(project.root, CONFIG_PATH)));
  const edits = [...configEdits];
  const notes: string[] = [];
  for (const [file, text] of Object.entries(launcherFiles())) edits.push(...planFile(project, file, () => text));

  const hookFiles: string[] = [];
  for (const { name, hooks } of agentsWithIds(config.agents)) {
    if (!hooks) {
      notes.push(
        `Misslog has no hooks for ${name}. Its files are listed and it gets written rules, but no guard stops it.`,
      );
      continue;
    }
    const file = choices.local ? hooks.files.local : hooks.files.shared;
    const merged = planMerge(project, file, (text) => hooks.install(text));
    hookFiles.push(file);
    edits.push(...merged);
    if (!hooks.runsOurHooks(merged[0]?.after ?? readText(path.join(project.root, file)) ?? '')) {
      notes.push(`${name} runs no hook from ${file} as it stands, ours included. The list of the harness says why.`);
    }
  }
  if (choices.local) {
    await refuseTracked(project, [CONFIG_PATH, ...edits.map((edit) => edit.path)]);
    edits.push(...planExclusions(project, ['.misslog/', config.log, ...hookFiles]));
  }
  return { plan: { title: 'Set up Misslog', edits }, config, notes };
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

/** Takes out our hooks and their launcher. The config, the log, steering and skills stay. */
export function planUninstall(project: Project): Plan {
  const hookEdits = AGENTS.flatMap(({ hooks }) =>
    [...new Set(Object.values(hooks?.files ?? {}))].flatMap((file) =>
      planFile(project, file, (text) => (text === null || !hooks ? text : hooks.uninstall(text))),
    ),
  );
  const launcherEdits = Object.keys(launcherFiles()).flatMap((file) => planFile(project, file, () => null));
  return { title: "Remove Misslog's hooks", edits: [...hookEdits, ...launcherEdits] };
}

function withChoices(text: string | null, { agents, checks }: Choices): string {
  if (!text?.trim()) {
    const listedChecks = Object.fromEntries(checks.map(({ id, check }) => [id, check]));
    return setJson('', [], { version: CONFIG_VERSION, agents, checks: listedChecks, guards: {} });
  }
  const { readable, problems, agents: present } = parseConfig(text);
  const flaw = problems.find(({ message }) => !readable || message.startsWith('"agents"'));
  if (flaw) throw new MisslogError(`Line ${flaw.line}: ${flaw.message}`);
  return agents
    .filter((id) => !present.includes(id))
    .reduce((merged, id) => setJson(merged, ['agents', APPEND], id), text);
}

/** A file that cannot be parsed is reported and left alone. */
function planMerge(project: Project, file: string, merge: (text: string | null) => string): FileEdit[] {
  return planFile(project, file, (text) => {
    try {
      const { syntaxError } = parseJsonc(text ?? '');
      if (syntaxError) throw new MisslogError(`Line ${syntaxError.line}: ${syntaxError.message}`);
      return merge(text);
    } catch (error) {
      throw new MisslogError(`Nothing was set up, because ${file} needs mending first. ${messageOf(error)}`);
    }
  });
}

async function refuseTracked(project: Project, files: readonly string[]): Promise<void> {
  const tracked = splitNames(await git(project, ['ls-files', '-z', '--', ...files]));
  if (tracked.length > 0)
    throw new MisslogError(`Git already tracks ${listed(tracked)}, so this set-up cannot be kept out of it.`);
}
