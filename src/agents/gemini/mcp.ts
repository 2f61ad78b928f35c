import type { McpConfig } from '../formats/mcp-config';

export const geminiMcp: McpConfig = {
  file: '.gemini/settings.json',
  key: 'mcpServers',
  afterAdding: "Gemini CLI starts the server only at the repository's root, and once you have trusted that folder.",
};
