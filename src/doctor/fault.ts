import type { Problem } from '../project/problem';

export interface Fault {
  readonly message: string;
  /** What the person can do about it. */
  readonly mend: string;
  readonly remedy?: Problem['remedy'];
}

export const SET_UP_AGAIN = { mend: 'Set Misslog up: run "misslog init".', remedy: 'set-up' } as const;
