import { parseJson } from '../../project/json';
import type { Carrier } from './carried';
import { type Fields, fieldsOf, nameOf, textOf } from './payload';
import type { Step, Usage } from './transcript';

/** Reading the folder; what the person's settings allow, and edits in the folder; or every tool. */
export type ToolSet = 'read-only' | 'edits' | 'all';

/** How an agent's command line is run with nobody there. The prompt is on its stdin. */
export interface Headless {
  readonly program: string;
  /** Whose servers its model runs on, unless the person has set it up otherwise. */
  readonly provider: string;
  /** What to run in a terminal to sign in. */
  readonly signIn: string;
  /** For a CI runner: the shell command that installs it, the variable with its key, and a cap in a unit that it reports. */
  readonly inCi: { readonly install: string; readonly key: string; readonly maxCost: string };
  /** For one answer, from a model that can neither write nor run anything. `home` is the agent's folder there. */
  asking(home: string): Invocation;
  /** For work in a folder, whose steering, skills and hooks all load. It saves no trust in that folder. */
  working(task: Task): Invocation;
  readonly carrier: Carrier;
  /** The arguments before a command that run it in the agent's own sandbox, where that can hide paths. */
  ownSandbox?(walls: Walls): readonly string[];
  /** For an agent whose words for it vary. */
  readonly signedOutExitCodes?: readonly number[];
  outcomeOf(events: readonly Fields[]): Outcome;
  /** Absent where its transcript tells more than its output. `Outcome.session` then names that. */
  stepsIn?(events: readonly Fields[]): Step[];
}

export interface Task {
  readonly tools: ToolSet;
  /** The root of the repository in which it works. */
  readonly root: string;
  /** The agent's folder in the home that the run has. */
  readonly home: string;
  readonly isCleanHome: boolean;
  /** Where the invocation's files go. */
  readonly scratch: string;
  readonly model?: string;
  readonly maxDollars?: number;
  readonly isSandboxed: boolean;
  /** Set where the agent's own sandbox is the one. */
  readonly walls?: Walls;
}

/** By real paths, of which the longest decides. All else can be read and not written. */
export interface Walls {
  readonly writable: readonly string[];
  readonly hidden: readonly string[];
  /** What the run needs from inside a hidden folder. */
  readonly readable: readonly string[];
}

export interface Invocation {
  readonly args: readonly string[];
  readonly env?: Readonly<Record<string, string>>;
  /** Settings that no flag can give, by their paths in the folder where it is asked, or in a task's `scratch`. */
  readonly files?: Readonly<Record<string, string>>;
}

export interface Outcome {
  readonly answer?: string;
  /** The agent's own words. Some report a failure and still exit 0. */
  readonly error?: string;
  readonly isOverBudget?: boolean;
  readonly session?: string;
  /** The totals that it gives at the end. */
  readonly usage?: Usage;
}

/** One for each line. A line that is no JSON object, such as a warning, has no fields. */
export function eventsIn(stdout: string): Fields[] {
  return stdout.split('\n').map((line) => fieldsOf(parseJson(line)));
}

export function lastOf(events: readonly Fields[], wanted: string): Fields {
  return events.findLast(({ type }) => type === wanted) ?? {};
}

/** For the agents whose events are `{ type, data }`. */
export function lastData(events: readonly Fields[], wanted: string): Fields {
  return fieldsOf(lastOf(events, wanted).data);
}

/** For the agents that end with a `result` event. */
export function outcomeOfResult(events: readonly Fields[]): Outcome {
  const { is_error, result, subtype } = lastOf(events, 'result');
  return is_error ? { error: nameOf(result, subtype) } : { answer: textOf(result) };
}

/** One word, so that no value is taken for a flag. None without a value. */
export function flag(name: string, value: string | number | undefined): string[] {
  return value === undefined ? [] : [`--${name}=${value}`];
}
