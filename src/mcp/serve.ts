import { Console } from 'node:console';
import { PassThrough } from 'node:stream';
import { McpServer } from '@modelcontextprotocol/server';
import { serveStdio, StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import { messageOf } from '../project/errors';
import { findProject } from '../project/project';
import { boundedReply } from './bounded-reply';
import { findingsTool } from './findings-tool';
import { GRAPH_TOOLS } from './graph-tools';
import { restrainGit } from './inert-git';
import { Knowledge } from './knowledge';
import { loopsTool } from './loops-tool';
import { MEMORY_TOOLS } from './memory-tools';
import { reportTool } from './report-tool';
import { rulesForPathTool } from './rules-for-path';
import type { Tool } from './tool';
import { VECTOR_TOOLS } from './vector-tools';
import { wouldBlockTool } from './would-block';

const TOOLS: readonly Tool[] = [
  rulesForPathTool,
  wouldBlockTool,
  findingsTool,
  ...GRAPH_TOOLS,
  ...MEMORY_TOOLS,
  ...VECTOR_TOOLS,
  loopsTool,
  reportTool,
];

const INSTRUCTIONS =
  "Read-only knowledge of this repository. Call rules-for-path before you edit a file, would-block before a risky command or edit, and current-findings before you finish. Paths are from the repository's root.";

const READ_ONLY = { readOnlyHint: true, destructiveHint: false, idempotentHint: true, openWorldHint: false };

/** The SDK hangs up on a larger one. */
const MAX_REQUEST_BYTES = 64 * 2 ** 20;

/** How long the calls that are under way get, once stdin has closed. */
const LAST_REPLIES_MS = 5000;

/** Serves the project around a folder on stdin and stdout, until stdin closes. */
export function serve(folder: string, version: string): void {
  globalThis.console = new Console(process.stderr);
  const knowledge = new Knowledge(findProject(folder));
  // The SDK drops its pending replies when its input ends, so it gets an input that never does.
  const input = process.stdin.pipe(new PassThrough(), { end: false });
  process.stdin.once('end', () => setTimeout(() => process.exit(), LAST_REPLIES_MS).unref());
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit());
  serveStdio(() => serverFor(knowledge, version), {
    transport: new StdioServerTransport(input, process.stdout, { maxBufferSize: MAX_REQUEST_BYTES }),
    onerror: (error) => console.error(`misslog: ${error.message}`),
  });
}

function serverFor(knowledge: Knowledge, version: string): McpServer {
  const server = new McpServer({ name: 'misslog', title: 'Misslog', version }, { instructions: INSTRUCTIONS });
  for (const tool of TOOLS) {
    const config = { description: tool.description, inputSchema: tool.input, annotations: READ_ONLY };
    server.registerTool(tool.name, config, async (input, { mcpReq }) => {
      try {
        await restrainGit(knowledge.project, tool.comparesFiles);
        return await boundedReply(await tool.answer(input, knowledge, mcpReq.signal));
      } catch (error) {
        return { ...(await boundedReply({ error: messageOf(error) })), isError: true };
      }
    });
  }
  return server;
}
