export const MOMENTS = ['session-start', 'prompt', 'pre-tool', 'stop'] as const;
export type Moment = (typeof MOMENTS)[number];

/** Seconds that an agent is asked to wait for each of our hooks. */
export const HOOK_TIMEOUTS: Record<Moment, number> = { 'session-start': 30, prompt: 30, 'pre-tool': 30, stop: 600 };

export const LAUNCHER_PATH = '.misslog/hook.sh';
export const POWERSHELL_LAUNCHER_PATH = '.misslog/hook.ps1';

/** A hook command turns this into 2, and every other code into 0. A crash can then never refuse a call. */
export const REFUSAL_EXIT_CODE = 82;

/** Set for a run that Misslog starts to ask a question. Hooks inherit it, and ours then stand aside. */
export const OWN_RUN_VARIABLE = 'MISSLOG_ASKING';

/** Whatever starts an agent with nobody watching sets this in the agent's environment. */
export const UNATTENDED_VARIABLE = 'MISSLOG_UNATTENDED';

/** A tool call, in Misslog's terms. Paths may be relative to the call's folder. */
export type Action =
  | { readonly kind: 'shell'; readonly script: string; readonly cwd?: string }
  | { readonly kind: 'write'; readonly path: string; readonly text?: string; readonly appends?: boolean }
  | { readonly kind: 'edit'; readonly path: string; readonly replacements: readonly Replacement[] }
  | { readonly kind: 'delete'; readonly path: string }
  /** In the `*** Begin Patch` format. */
  | { readonly kind: 'patch'; readonly text: string }
  | { readonly kind: 'several'; readonly actions: readonly Action[] }
  | { readonly kind: 'harmless' };

export interface Replacement {
  readonly from: string;
  readonly to: string;
  readonly all?: boolean;
}

export interface HookCall {
  readonly session?: string;
  readonly cwd?: string;
  readonly prompt?: string;
  /** A subagent's prompt starts no turn and its stop ends none. Its tool calls count as its agent's. */
  readonly isSubagent?: boolean;
  /** The person stopped the turn, so it must not be continued. It is judged with the next. */
  readonly isInterrupted?: boolean;
  /** Absent where the payload does not say what the tool would do. */
  readonly action?: Action;
}

export interface Answer {
  /** Refuses the tool call, or sends the agent back to work at stop. */
  readonly block?: string;
  readonly toAgent?: string;
  readonly toPerson?: string;
}

export interface Reply {
  readonly stdout?: string;
  readonly stderr?: string;
  /** The agent reads exit code 2 as a refusal. Every other reply exits 0. */
  readonly refusesByExitCode?: boolean;
}

/** What an agent runs for one of our hooks, in sh and in PowerShell. */
export interface Commands {
  readonly posix: string;
  readonly windows: string;
}

export interface HookDialect {
  /** Where our entries go: for the team, and for one clone that keeps them out of git. */
  readonly files: { readonly shared: string; readonly local: string };
  /** A hook file's text with our entries as they should be. */
  install(text: string | null): string;
  /** The text without our entries. Null where nothing else was in it. */
  uninstall(text: string): string | null;
  /** Whether the agent would run every one of our entries from this text. */
  runsOurHooks(text: string): boolean;
  commands(moment: Moment): Commands;
  /** Other agents' hook files from which this one runs our entries too. */
  readonly alsoLoads?: readonly string[];
  /** Tells this agent's calls from those of others that load the same file. */
  sent?(payload: unknown): boolean;
  readCall(payload: unknown): HookCall;
  reply(moment: Moment, answer: Answer): Reply;
}

/** The last step of every sh command. The launcher is sourced, which spares each call a second shell. */
export function launch(agent: string, moment: Moment): string {
  return `set -- ${agent} ${moment}; . ${LAUNCHER_PATH}`;
}

/** The agent and moment of a command that is one of ours, whether it sources the launcher or runs it. */
export function launchedBy(command: unknown): { agent: string; moment: string } | undefined {
  if (typeof command !== 'string' || !command.includes(LAUNCHER_PATH)) return undefined;
  const [, agent, moment] = /(?:set --|\.misslog\/hook\.sh) (\w+) ([\w-]+)(?:;|$)/.exec(command) ?? [];
  return agent && moment ? { agent, moment } : undefined;
}
