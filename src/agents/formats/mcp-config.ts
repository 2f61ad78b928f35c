/** Where an agent looks for a project's MCP servers. */
export interface McpConfig {
  /** From the root. It is TOML where its name says so, and otherwise JSON. */
  readonly file: string;
  /** The member that holds the servers, by name. */
  readonly key: string;
  /** What our entry needs besides `command` and `args`, given the variables that the server reads. */
  readonly fields?: (variables: readonly string[]) => object;
  /** What the person has to do before the agent starts it. */
  readonly afterAdding: string;
}

/** A file that several agents read, and in which they share our entry. */
export const COMMON_MCP_FILE = { file: '.mcp.json', key: 'mcpServers', fields: () => ({ type: 'stdio' }) };
