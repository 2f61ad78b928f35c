import type { SessionState, Usage } from '../agents/formats/transcript';

/** Opens the prompt of a session that Misslog starts, which is then never taken for the person's. */
export const OWN_RUN_MARK = '[Started by Misslog]';

/** A place in a session. Turns count from 1. */
export interface TurnLink {
  readonly agent: string;
  readonly session: string;
  readonly turn: number;
}

export interface Session {
  /** The agent's own id. */
  readonly id: string;
  readonly agent: string;
  readonly cwd: string;
  readonly title: string;
  readonly model?: string;
  /** In milliseconds. */
  readonly startedAt: number;
  readonly lastAt: number;
  readonly state: SessionState;
  readonly prompts: number;
  readonly toolCalls: number;
  readonly usage: Usage;
  /** Those that it wrote, from the root of its worktree. */
  readonly files: readonly string[];
}

/** What the index keeps of a prompt and all that followed it. Long texts are cut. */
export interface SessionTurn {
  readonly at: number;
  prompt: string;
  /** The end of the agent's last message. */
  reply: string;
  /** The latest of them. */
  readonly calls: { readonly id?: string; readonly tool: string; readonly summary: string; failed?: boolean }[];
  /** For each edit that went through, a few of the lines that it added and removed. */
  readonly writes: {
    readonly id?: string;
    readonly at: number;
    readonly path: string;
    readonly added: string[];
    readonly removed: string[];
  }[];
  /** `call` is the summary of what was turned down, and `words` what the person said, if anything. */
  readonly rejections: { readonly call: string; readonly words: string }[];
  /** `call` is set where a tool was running. */
  interruption?: { readonly call?: string };
}

export interface SessionWithTurns extends Session {
  /** Loaded when first asked for. */
  readonly turns: readonly SessionTurn[];
  /** The same for as long as its turns and state are. It has none while some of its turns cannot be read. */
  readonly stamp?: string;
}

/** The editor opens this at the turn. The transcript itself stays on the machine that has it. */
export function linkTo({ agent, session, turn }: TurnLink): string {
  return `vscode://misslog.misslog/turn?${new URLSearchParams({ agent, session, turn: String(turn) }).toString()}`;
}

/** The reverse of `linkTo`. Undefined for a link to anything else. */
export function turnLinkOf(url: string): TurnLink | undefined {
  const [, query] = /^[\w-]+:\/\/misslog\.misslog\/turn\?(.*)/.exec(url) ?? [];
  const { agent, session, turn } = Object.fromEntries(new URLSearchParams(query));
  return agent && session && Number(turn) >= 1 ? { agent, session, turn: Number(turn) } : undefined;
}
