import { parseJson } from '../../project/json';
import { type Fields, fieldsOf, nameOf, textOf } from './payload';

/** How an agent's command line is run with nobody there. The prompt is on its stdin. */
export interface Headless {
  readonly program: string;
  /** Whose servers its model runs on, unless the person has set it up otherwise. */
  readonly provider: string;
  /** What to run in a terminal to sign in. */
  readonly signIn: string;
  /** For one answer, from a model that can neither write nor run anything. `home` is the agent's folder there. */
  asking(home: string): Invocation;
  /** For an agent whose words for it vary. */
  readonly signedOutExitCodes?: readonly number[];
  outcomeOf(stdout: string): Outcome;
}

export interface Invocation {
  readonly args: readonly string[];
  readonly env?: Readonly<Record<string, string>>;
  /** Settings that no flag can give, by their paths in the folder where it starts. */
  readonly files?: Readonly<Record<string, string>>;
}

export interface Outcome {
  readonly answer?: string;
  /** The agent's own words. Some report a failure and still exit 0. */
  readonly error?: string;
}

/** One for each line. A line that is no JSON object, such as a warning, has no fields. */
export function eventsIn(stdout: string): Fields[] {
  return stdout.split('\n').map((line) => fieldsOf(parseJson(line)));
}

/** For the agents whose events are `{ type, data }`. */
export function lastData(events: readonly Fields[], wanted: string): Fields {
  return fieldsOf(events.findLast(({ type }) => type === wanted)?.data);
}

/** For the agents that end with a `result` event. */
export function outcomeOfResult(stdout: string): Outcome {
  const last = eventsIn(stdout).findLast(({ type }) => type === 'result');
  return last?.is_error ? { error: nameOf(last.result, last.subtype) } : { answer: textOf(last?.result) };
}
