import { planAddingMcp } from '../setup/add-mcp';
import { installRuntime } from '../setup/runtime';
import { applyIfAgreed } from './apply-if-agreed';
import type { Invocation, Outcome } from './command';
import { filesJson } from './json';
import { changedFileLines, toned } from './lines';
import { parseAgents } from './setup-commands';

export async function addMcp({ project, terminal, host }: Invocation, list: string): Promise<Outcome> {
  const agents = parseAgents(list, '--add');
  const plan = await planAddingMcp(project, agents);
  const { edits, notes = [] } = plan;
  await applyIfAgreed({ project, terminal }, plan);
  await installRuntime(host);
  return {
    json: { agents, files: filesJson(plan), notes },
    lines: [
      edits.length > 0 ? 'The MCP server is added.' : 'The MCP server is already there.',
      ...changedFileLines(plan),
      ...notes.map((note) => toned('yellow', note)),
    ],
  };
}
