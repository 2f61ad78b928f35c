import type { Headless } from './headless';
import type { HookConditions } from './hook-conditions';
import type { HookDialect } from './hook-dialect';
import type { McpConfig } from './mcp-config';
import type { Memories } from './memories';
import type { Rules } from './rules';
import type { Source } from './source';
import type { Transcripts } from './transcript';

/** All that the rest of Misslog knows about one agent. */
export interface Agent {
  readonly id: string;
  readonly name: string;
  /** Paths from the root, any of which shows that the agent is used here. */
  readonly markers: readonly string[];
  /** Folders below a marker that hold the work itself, such as plans, and so are no part of the harness. */
  readonly workFolders?: readonly string[];
  homeFolder(): string;
  /** Loaded on request, which keeps the YAML and TOML parsers out of the hook's start-up. */
  sources(root: string): Promise<readonly Source[]>;
  rules(root: string): Promise<Rules>;
  /** Absent where Misslog cannot hook into the agent. */
  readonly hooks?: HookDialect;
  readonly conditions: HookConditions;
  readonly mcp: McpConfig;
  /** The name of the tool that runs a command. */
  readonly shellTool: string;
  transcripts(): Promise<Transcripts>;
  headless(): Promise<Headless>;
  memories(): Promise<Memories>;
}
