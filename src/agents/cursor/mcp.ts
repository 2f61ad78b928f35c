import type { McpConfig } from '../formats/mcp-config';

export const cursorMcp: McpConfig = {
  file: '.cursor/mcp.json',
  key: 'mcpServers',
  fields: () => ({ type: 'stdio' }),
  afterAdding: "Switch the server on in Cursor's MCP settings.",
};
