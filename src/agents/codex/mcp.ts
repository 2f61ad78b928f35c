import type { McpConfig } from '../formats/mcp-config';

export const codexMcp: McpConfig = {
  file: '.codex/config.toml',
  key: 'mcp_servers',
  // It gives a server only a few variables, unless more are named.
  fields: (variables) => ({ env_vars: variables }),
  afterAdding: 'Codex starts the server only in a project that you have trusted.',
};
