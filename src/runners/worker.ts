import type { ToolSet } from '../agents/formats/headless';
import type { Step, Usage } from '../agents/formats/transcript';
import type { Failure } from './program';
import type { About } from './runner';

export interface Job {
  /** Best the root of a repository of its own: in a worktree, the hooks' state lies outside what a sandbox lets them write. */
  readonly cwd: string;
  readonly prompt: string;
  /** `all` runs in a sandbox and a clean home. A person's command is not held to the other two. */
  readonly tools: ToolSet;
  /** A new home, with the sign-in and none of the person's steering, memories, skills, servers, hooks or history. */
  readonly cleanHome?: boolean;
  /** Paths that a sandbox keeps from being read, from the project's root. `cwd` may lie inside one. */
  readonly hidden?: readonly string[];
  /** Laid over our variables, such as a scratch copy's `env`. Undefined takes one away. */
  readonly env?: NodeJS.ProcessEnv;
  readonly signal?: AbortSignal;
  /** Half an hour by default. */
  readonly timeoutMs?: number;
  /** Only an agent that counts in dollars stops by itself. A cap over many jobs is the caller's to keep. */
  readonly maxDollars?: number;
}

/** `agent` is the agent's own. */
export type SandboxName = 'bubblewrap' | 'seatbelt' | 'agent' | 'none';

/** What came of a job. Whatever the ending, it holds all that the agent had told by then. */
export type Work = {
  /** The agent's last message, or all that a command printed. */
  readonly message: string;
  readonly usage: Usage;
  /** The one that answered last, where the agent says. */
  readonly model?: string;
  readonly ms: number;
  /** The start and the end of stdout, and then of stderr. No secret in it is masked. */
  readonly output: string;
  /** The prompt, then replies, calls and results, and what loaded where the agent says. A command shows no calls. */
  readonly steps: readonly Step[];
  readonly sandbox: SandboxName;
  /** For the person: a local model's advice, or why its answer was not written. */
  readonly note?: string;
} & Ending;

/** `done` says that the agent stopped by itself, and not that it succeeded. An `error` is one to try again. */
export type Ending =
  | { readonly ending: 'done' | 'timed-out' | 'cancelled' | 'over-budget'; readonly error?: undefined }
  | { readonly ending: 'error'; readonly error: Failure };

/** An agent or a command that edits and runs things in a folder, with nobody there. */
export interface Worker extends About {
  /** It changes no file, so asking again is of no use. */
  readonly onlyAdvises?: boolean;
  /** What such a job would run in. It throws where `work` would refuse, and asks no model. */
  sandboxFor(tools: ToolSet): Promise<SandboxName>;
  /** Throws a `MisslogError` only for a job that cannot be started. */
  work(job: Job): Promise<Work>;
}
