import type { Project } from '../project/project';
import type { Host } from '../setup/runtime';
import type { Terminal } from './terminal';

export interface Outcome {
  readonly json: object;
  /** What a person sees in place of the JSON. */
  readonly lines: readonly string[];
  /** 1 is "ran, and the answer is no", 2 is "could not run", 3 is a loop that is stuck. */
  readonly exitCode?: 0 | 1 | 2 | 3;
}

export interface Invocation {
  readonly project: Project;
  readonly host: Host;
  readonly terminal: Terminal;
  readonly args: readonly string[];
  readonly options: unknown;
  /** Aborted by Ctrl+C. */
  readonly signal: AbortSignal;
}

export interface CommandSpec {
  /** The name and its arguments, in commander's notation. */
  readonly usage: string;
  readonly summary: string;
  readonly options?: Readonly<Record<string, string>>;
  readonly example: string;
  run(invocation: Invocation): Promise<Outcome> | Outcome;
}
