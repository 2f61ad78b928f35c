import { AGENTS } from '../../agents/agents';
import { hasMcpLauncher, planAddingMcp } from '../../setup/add-mcp';
import { installRuntime } from '../../setup/runtime';
import type { CommandContext } from '../commands/command-context';
import { pickMany } from '../display/ask';
import { previewAndApply } from '../plans/preview-and-apply';

export async function addMcpServer(context: CommandContext): Promise<void> {
  const { project, agents: inUse } = await context.repository.current();
  const picked = await pickMany(
    AGENTS.map(({ id, name, mcp }) => ({
      id,
      label: name,
      description: mcp.file,
      detail: mcp.afterAdding,
      picked: inUse.includes(id),
    })),
    { title: 'Add the MCP Server to an Agent' },
  );
  if (!picked?.length) return;
  const ids = picked.map(({ id }) => id);
  const plan = await planAddingMcp(project, ids);
  if (plan.edits.length > 0) await previewAndApply(context, plan, plan.notes);
  else context.messages.inform(['The MCP server is already there.', ...(plan.notes ?? [])].join(' '));
  if (hasMcpLauncher(project)) await installRuntime(context.host);
}
