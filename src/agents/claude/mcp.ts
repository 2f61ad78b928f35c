import { COMMON_MCP_FILE, type McpConfig } from '../formats/mcp-config';

export const claudeMcp: McpConfig = {
  ...COMMON_MCP_FILE,
  afterAdding: 'Claude Code asks you to approve the server when it next starts.',
};
