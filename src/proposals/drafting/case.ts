import type { Config } from '../../config/read-config';
import type { Guard } from '../../guards/schema';
import type { Miss } from '../../misses/entries';
import { termsOf } from '../../misses/similar';
import type { Project } from '../../project/project';
import type { PastCall } from '../../replay/past-calls';
import type { DraftedGuard } from '../../steering/drafted-guard';
import type { CheckPart, Question } from '../draft';

const MAX_OPTIONS = 12;

/** All that is known of one miss. */
export interface Case {
  readonly project: Project;
  readonly config: Config;
  readonly miss: Miss;
  /** The fix direction as a sentence, without its label. */
  readonly direction: string | undefined;
  /** The tool calls of each turn that the row links to. */
  readonly turns: readonly (readonly PastCall[])[];
  /** To the question that this miss's draft asks. */
  readonly answer: string | undefined;
}

/** What one kind of miss makes of a case. */
export interface Idea {
  readonly guards?: readonly DraftedGuard[];
  readonly check?: CheckPart;
  /** What to tell the agent, should it come to a written rule. */
  readonly rule?: string;
  readonly question?: Question;
  readonly harmful?: boolean;
  /** Why no machine can tell. */
  readonly reason?: string;
}

export type Drafter = (known: Case) => Idea | undefined | Promise<Idea | undefined>;

export function guarding(guard: DraftedGuard | undefined): Idea | undefined {
  return guard && { guards: [guard] };
}

/** A guard of the config, in the mode that blocks. */
export function enforcing(id: string, guard: Guard): DraftedGuard {
  return { name: id, title: id, guard: { ...guard, mode: 'block' }, harmful: false, sample: {} };
}

/** The options that share a word with the miss come first. */
export function ask({ miss }: Case, text: string, options: readonly string[]): Question {
  const said = termsOf(`${miss.what} ${miss.fix}`);
  const ranked = [...new Set(options)]
    .map((option) => ({ option, shared: [...termsOf(option)].filter((term) => said.has(term)).length }))
    .sort((a, b) => b.shared - a.shared);
  return { text, options: ranked.slice(0, MAX_OPTIONS).map(({ option }) => option) };
}

/** What turns up in every linked turn that has any such thing. */
export function inEveryTurn(turns: Case['turns'], find: (call: PastCall) => readonly string[]): string[] {
  const [first = [], ...rest] = turns.map((calls) => calls.flatMap(find)).filter((found) => found.length > 0);
  return [...new Set(first)].filter((each) => rest.every((found) => found.includes(each)));
}

export function sole<Value>(values: readonly Value[]): Value | undefined {
  return values.length === 1 ? values[0] : undefined;
}
