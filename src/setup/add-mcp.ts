import path from 'node:path';
import { AGENTS, agentsWithIds } from '../agents/agents';
import type { McpConfig } from '../agents/formats/mcp-config';
import { readJournal } from '../changes/journal';
import { messageOf, MisslogError } from '../project/errors';
import { isFile } from '../project/file-kind';
import { isLocal, planExclusions } from '../project/local-files';
import { orNothing } from '../project/or-nothing';
import { type FileEdit, type Plan, planFile } from '../project/plan';
import { type Project, requireRepository } from '../project/project';
import { readText } from '../project/text-file';
import { listed } from '../project/wording';
import { entryIn, MCP_LAUNCHER_PATH, SERVER_NAME, withEntry, withoutEntry } from './mcp-entries';
import { refuseTracked } from './refuse-tracked';

const NOT_INSTALLED = 'Misslog is not installed. Install the extension, or run "misslog mcp --add" for this agent.';

/** Each command ends in a comment, which takes the carriage return of a checkout with Windows line ends. */
const LAUNCHER = `# Misslog's MCP launcher, version 1. "misslog mcp --add" writes this file.
# An agent's entry sources it at the repository's root.
runtime="\${MISSLOG_HOME:-$HOME/.misslog}/runtime" # The extension and the command both keep a server there.
[ ! -r "$runtime/mcp.sh" ] || . "$runtime/mcp.sh" # It comes back only if it found no Node.
echo '${NOT_INSTALLED}' >&2; exit 1 # Agents show this in their MCP log.
`;

export function hasMcpLauncher(project: Project): boolean {
  return isFile(path.join(project.root, MCP_LAUNCHER_PATH));
}

/** An entry that is already there stays as it is, with whatever the person has added to it. */
export async function planAddingMcp(project: Project, ids: readonly string[]): Promise<Plan> {
  requireRepository(project, 'Adding the MCP server');
  const agents = agentsWithIds(ids);
  const notes = agents.map(({ mcp }) => mcp.afterAdding);
  const entries = distinctFiles(agents.map(({ mcp }) => mcp)).flatMap((config) =>
    planConfig(project, config, (text) => {
      const owner = entryIn(config, text ?? '');
      if (owner === 'theirs') notes.push(`${config.file} has a server "${SERVER_NAME}" of your own, which was kept.`);
      return owner ? text : withEntry(config, text ?? '');
    }),
  );
  const edits = [...entries, ...planFile(project, MCP_LAUNCHER_PATH, () => LAUNCHER)];
  if (isLocal(project) && edits.length > 0) {
    const files = edits.map((edit) => edit.path);
    await refuseTracked(project, files, 'Set up for the team first, or leave this agent out.');
    edits.push(...planExclusions(project, files));
  }
  return { title: `Add the MCP server to ${listed(agents.map(({ name }) => name))}`, edits, notes };
}

export function planMcpRemovals(project: Project): FileEdit[] {
  const entries = distinctFiles(AGENTS.map(({ mcp }) => mcp)).flatMap((config) => {
    const isOurs = (text: string | null) => orNothing(() => entryIn(config, text ?? '')) === 'ours';
    if (!isOurs(orNothing(() => readText(path.join(project.root, config.file))) ?? null)) return [];
    return planConfig(project, config, (text) => {
      // The text alone cannot tell an empty list that we filled from one that we added. The journal can.
      const applied = readJournal(project).flatMap((plan) => plan.edits);
      const adding = applied.findLast((edit) => edit.path === config.file && edit.after === text);
      const isAdding = adding && orNothing(() => withEntry(config, adding.before ?? '')) === text;
      return isAdding && !isOurs(adding.before) ? adding.before : withoutEntry(config, text ?? '');
    });
  });
  return [...entries, ...planFile(project, MCP_LAUNCHER_PATH, () => null)];
}

function planConfig(project: Project, { file }: McpConfig, change: (text: string | null) => string | null): FileEdit[] {
  return planFile(project, file, (text) => {
    try {
      return change(text);
    } catch (error) {
      throw new MisslogError(`Nothing was changed, because ${file} needs mending first. ${messageOf(error)}`);
    }
  });
}

function distinctFiles(configs: readonly McpConfig[]): McpConfig[] {
  return [...new Map(configs.map((config) => [config.file, config])).values()];
}
