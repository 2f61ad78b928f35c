export const MOMENTS = ['session-start', 'prompt', 'pre-tool', 'stop'] as const;
export type Moment = (typeof MOMENTS)[number];

/** Seconds that an agent is asked to wait for each of our hooks. */
export const HOOK_TIMEOUTS: Record<Moment, number> = { 'session-start': 30, prompt: 30, 'pre-tool': 30, stop: 600 };

export const LAUNCHER_PATH = '.misslog/hook.sh';

/** The launcher turns this into 2, and every other code into 0. Node's own failures can then never refuse a call. */
export const REFUSAL_EXIT_CODE = 82;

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

export interface HookDialect {
  /** Where our entries go: for the team, and for one clone that keeps them out of git. */
  readonly files: { readonly shared: string; readonly local: string };
  /** A hook file's text with our entries as they should be. */
  install(text: string | null): string;
  /** The text without our entries. Null where nothing else was in it. */
  uninstall(text: string): string | null;
  /** Whether the agent would run every one of our entries from this text. */
  runsOurHooks(text: string): boolean;
  readCall(payload: unknown): HookCall;
  reply(moment: Moment, answer: Answer): Reply;
}

/** The last step of every hook command. A checkout without the launcher must not fail the hook. */
export function launch(agent: string, moment: Moment): string {
  return `[ ! -f ${LAUNCHER_PATH} ] || exec sh ${LAUNCHER_PATH} ${agent} ${moment}`;
}

/** The agent and moment of a command that is one of ours. */
export function launchedBy(command: unknown): { agent: string; moment: string } | undefined {
  const [, agent, moment] =
    /\.misslog\/hook\.sh (\w+) ([\w-]+)$/.exec(typeof command === 'string' ? command : '') ?? [];
  return agent && moment ? { agent, moment } : undefined;
}
