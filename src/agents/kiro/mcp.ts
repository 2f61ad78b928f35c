import type { McpConfig } from '../formats/mcp-config';

export const kiroMcp: McpConfig = {
  file: '.kiro/settings/mcp.json',
  key: 'mcpServers',
  afterAdding: 'Kiro starts the server if MCP is switched on in its settings.',
};
