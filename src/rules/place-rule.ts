import { agentNames, agentsWithIds } from '../agents/agents';
import type { Level } from '../agents/formats/rules';
import { MisslogError } from '../project/errors';
import { isFolder } from '../project/file-kind';
import { withoutIgnored } from '../project/git';
import { isLocal } from '../project/local-files';
import { type FileEdit, planFile } from '../project/plan';
import type { Project } from '../project/project';
import { listed } from '../project/wording';
import { type Candidate, candidatesFor, type Wanted } from './candidates';
import { fewestFiles } from './fewest-files';
import type { Harness } from './harness';
import { keptLocal, sharedAmong } from './in-git';
import { loadingOf } from './loading';
import { scopeOf } from './native-globs';
import { namingFiles, ruleText } from './rule-text';

export interface Rule {
  /** Plain text, with code spans. */
  readonly text: string;
  /** "(miss #3)", or empty. */
  readonly citation: string;
  /** Patterns as a guard takes them. */
  readonly paths?: readonly string[];
  readonly level: Level;
}

export interface Placement {
  /** The ids of the items that will hold the rule. */
  readonly files: string[];
  /** The ids of the agents in use that will not get it. */
  readonly unreached: string[];
  /** Planned from what is on disk when it is called. Throws where there is no file to write. */
  edits(): FileEdit[];
}

/** The next run of the tool that writes such a file would take the rule out again. */
export const GENERATED = /^\s*(?:<!--|#|>).{0,80}\b(?:do not edit|auto-?generated|generated (?:by|from))\b/i;

export async function placeRule(harness: Harness, rule: Rule): Promise<Placement> {
  const { project } = harness;
  const local = rule.level === 'team' && isLocal(project);
  const agents = agentsFor(harness, rule.level);
  const rules = await Promise.all(agents.map((agent) => agent.rules(project.root)));
  const served = { ...harness, agents: agents.map(({ id }) => id) };
  const all = candidatesFor(served, rules, await loadingOf(harness), wantedFor(project, rule));
  const choose = rule.level === 'user' ? forUser : local ? forClone : forTeam;
  // With no agent in use, the shared file is the only candidate, and waits for the first.
  const chosen = agents.length === 0 && !local ? all : await choose(project, all);
  const unreached = harness.agents.filter((id) => !chosen.some(({ readers }) => readers.includes(id)));
  return {
    files: chosen.map(({ path }) => path),
    unreached,
    edits() {
      if (chosen.length === 0) {
        const kind = rule.level === 'user' ? 'of your own' : local ? 'outside git' : 'of this repository';
        const whom = listed(agentNames(unreached), 'or') || 'an agent';
        throw new MisslogError(`No file ${kind} would bring this rule to ${whom}.`);
      }
      const edits = chosen.flatMap(({ path, change }) => planFile(project, path, change));
      return local ? keptLocal(project, edits) : edits;
    },
  };
}

/** The config names the whole team's agents. This person's are those that have been started here, if any has. */
function agentsFor({ agents }: Harness, level: Level) {
  const inUse = agentsWithIds(agents);
  const started = level === 'user' ? inUse.filter((agent) => isFolder(agent.homeFolder())) : [];
  return started.length > 0 ? started : inUse;
}

function wantedFor({ root }: Project, { text, citation, paths: given = [], level }: Rule): Wanted {
  const paths = given.map((pattern) => pattern.trim()).filter(Boolean);
  const globs = scopeOf(root, paths);
  const hasExceptions = paths.some((pattern) => pattern.startsWith('!'));
  const plain = `${ruleText(text)} ${citation}`.trim();
  const line = globs.length > 0 || hasExceptions ? `${ruleText(namingFiles(paths))} ${plain}` : plain;
  return { level, globs, line, scopedLine: hasExceptions ? line : plain };
}

function forUser(_project: Project, all: readonly Candidate[]): Candidate[] {
  return fewestFiles(all, isGenerated);
}

async function forTeam(project: Project, all: readonly Candidate[]): Promise<Candidate[]> {
  const shared = new Set(await withoutIgnored(project, [...new Set(all.map(({ path }) => path))]));
  const chosen = fewestFiles(all, (file) => !shared.has(file.path) || isGenerated(file));
  // What only this clone loads does not reach the team.
  const missed = chosen.flatMap(({ path, replaces }) => (shared.has(path) ? [] : (replaces ?? [])));
  const added = missed.filter((file) => !chosen.some(({ path }) => path === file));
  return [...chosen, ...added.flatMap((file) => all.find(({ path }) => path === file) ?? [])];
}

async function forClone(project: Project, all: readonly Candidate[]): Promise<Candidate[]> {
  const shared = await sharedAmong(project, [...new Set(all.map(({ path }) => path))]);
  // Git overwrites an excluded file when a pull brings one of that name.
  return fewestFiles(
    all.filter(({ path }) => !shared.has(path)),
    ({ isFixed }) => isFixed,
  );
}

function isGenerated({ before }: Candidate): boolean {
  return GENERATED.test(before ?? '');
}
