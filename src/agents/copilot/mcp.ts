import { COMMON_MCP_FILE, type McpConfig } from '../formats/mcp-config';

export const copilotMcp: McpConfig = {
  ...COMMON_MCP_FILE,
  afterAdding: 'Copilot CLI starts the server only in a folder that you have trusted.',
};
