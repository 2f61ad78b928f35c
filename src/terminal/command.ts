import type { Project } from '../project/project';
import type { Host } from '../setup/runtime';
import type { Annotation } from './ci-formats';
import type { Line } from './lines';
import type { Terminal } from './terminal';

export interface Outcome {
  readonly json: object;
  /** What a person sees in place of the JSON. */
  readonly lines: readonly Line[];
  /** What GitHub Actions is to show on the lines of a pull request. */
  readonly annotations?: readonly Annotation[];
  /** 1 is "ran, and the answer is no", 2 is "could not run", 3 is a loop that is stuck. */
  readonly exitCode?: 0 | 1 | 2 | 3;
}

export interface Invocation<Options = object> {
  readonly project: Project;
  readonly host: Host;
  readonly terminal: Terminal;
  readonly args: readonly string[];
  readonly options: Options;
  /** Aborted by Ctrl+C. */
  readonly signal: AbortSignal;
}

export interface CommandSpec<Flags extends string = string> {
  /** The name and its arguments, in commander's notation. */
  readonly usage: string;
  readonly summary: string;
  /** What each option does, by its flags. */
  readonly options?: Readonly<Record<Flags, string>>;
  readonly example: string;
  run(invocation: Invocation<OptionsOf<Flags>>): Promise<Outcome> | Outcome;
}

/** Gives `run` the types of the options that the command declares. */
export function command<Flags extends string = never>(spec: CommandSpec<Flags>): CommandSpec {
  return spec;
}

/** As commander parses them: `--max-cost <amount>` is `maxCost?: string`, and `--no-probe` is `probe?: boolean`. */
type OptionsOf<Flags extends string> = { readonly [Each in Flags as NameOf<Each>]?: ValueOf<Each> };
type NameOf<Flags> = Flags extends `${string}--${infer Long}` ? CamelCase<Positive<FirstWord<Long>>> : never;
type FirstWord<Text> = Text extends `${infer Word} ${string}` ? Word : Text;
type Positive<Name> = Name extends `no-${infer Rest}` ? Rest : Name;
type CamelCase<Name> = Name extends `${infer First}-${infer Rest}` ? `${First}${Capitalize<CamelCase<Rest>>}` : Name;
type ValueOf<Flags> = Flags extends `${string}>` ? string : Flags extends `${string}]` ? string | true : boolean;
