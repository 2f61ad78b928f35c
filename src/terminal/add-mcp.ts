import { applyPlan } from '../changes/journal';
import { planAddingMcp } from '../setup/add-mcp';
import { installRuntime } from '../setup/runtime';
import type { Invocation, Outcome } from './command';
import { parseAgents } from './setup-commands';
import { changedFileLines, filesJson } from './terminal';

export async function addMcp({ project, terminal, host }: Invocation, list: string): Promise<Outcome> {
  const agents = parseAgents(list, '--add');
  const plan = await planAddingMcp(project, agents);
  const { edits, notes = [] } = plan;
  if (edits.length > 0) {
    terminal.say(edits.flatMap((edit) => [...terminal.diffLines(edit), '']));
    await terminal.requireConsent(`${plan.title}?`);
  }
  await installRuntime(host);
  await applyPlan(project, plan);
  return {
    json: { agents, files: filesJson(plan), notes },
    lines: [
      edits.length > 0 ? 'The MCP server is added.' : 'The MCP server is already there.',
      ...changedFileLines(plan),
      ...notes.map((note) => terminal.style('yellow', note)),
    ],
  };
}
