import { createRequire } from 'node:module';
import path from 'node:path';
import { MCP_BUNDLE } from '../setup/run-scripts';
import { command, type Invocation, type Outcome } from './command';

export const mcpCommand = command({
  usage: 'mcp',
  summary: 'serve rules, misses, memories and the import graph to an agent, read-only, on stdin and stdout',
  options: { '--add <agents>': "add the server to these agents' configs, comma-separated" },
  example: 'misslog mcp --add kiro,claude',
  async run(invocation) {
    const { add } = invocation.options;
    return add === undefined ? serve(invocation) : (await import('./add-mcp')).addMcp(invocation, add);
  },
});

/** The server is a bundle of its own, which keeps its SDK out of the chunks that other commands load. */
function serve({ host }: Invocation): Promise<Outcome> {
  if (process.stdin.isTTY) console.error('Waiting for an MCP client on stdin. To add it to an agent, use --add.');
  const bundle = path.join(host.dist, MCP_BUNDLE);
  createRequire(bundle)(bundle);
  // Stdout is the protocol's, so there is never an outcome to print. The process ends with the server.
  return new Promise(() => undefined);
}
