import type { Effects } from './effects';

export interface Violation {
  readonly path?: string;
  readonly message: string;
}

/** What each kind of guard provides. `judge` is a pure function of the effects. */
export interface GuardKind<Guard> {
  judge(guard: Guard, effects: Effects): Violation[];
  readonly defaultFix: string;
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
