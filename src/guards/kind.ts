import { isDeepStrictEqual } from 'node:util';
import type { Effects } from '../effects/effects';
import { counted } from '../project/wording';

export interface Violation {
  readonly path?: string;
  /** In the file after the change. */
  readonly line?: number;
  readonly message: string;
  /** A way out that is more exact than the kind's own. The config's fix-it text still comes first. */
  readonly fix?: string;
}

/** What each kind of guard provides. `judge` is a pure function of the effects, and reports only what they introduce. */
export interface GuardKind<Guard> {
  judge(guard: Guard, effects: Effects): Violation[] | Promise<Violation[]>;
  readonly defaultFix: string;
  /** A convention of the code, which is shown on a saved file, whoever wrote it. */
  readonly isConvention?: boolean;
  /** Otherwise files that git ignores, such as build output, are none of its business. */
  readonly mindsIgnoredFiles?: boolean;
  /** When it applies, in a few words. */
  describe(guard: Guard): string;
  /** Paths from the root under which it may find something. */
  watches(guard: Guard): string[];
  /** Whether `next` surely catches all that `accepted` does. */
  covers(next: Guard, accepted: Guard): boolean;
}

export function includesAll(all: readonly string[], some: readonly string[]): boolean {
  return some.every((member) => all.includes(member));
}

interface Excepting {
  readonly except?: readonly unknown[];
}

export function exceptsNoMore(next: Excepting, accepted: Excepting): boolean {
  return (next.except ?? []).every((entry) => accepted.except?.some((other) => isDeepStrictEqual(entry, other)));
}

export function withExceptions({ except = [] }: Excepting): string {
  return except.length > 0 ? `, with ${counted(except.length, 'exception')}` : '';
}
