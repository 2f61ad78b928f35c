import type { Problem } from '../project/problem';

export const ITEM_KINDS = ['guard', 'check', 'steering', 'hook', 'skill'] as const;
export type ItemKind = (typeof ITEM_KINDS)[number];

/** One part of the harness. */
export interface Item {
  /** A key of the config, a path, or `path#name` for one hook of a file. */
  readonly id: string;
  readonly kind: ItemKind;
  readonly label: string;
  readonly path: string;
  readonly line: number;
  /** When it applies, in a few words. */
  readonly applies: string;
  /** The agents that really load it. */
  readonly agents: readonly string[];
  readonly problems: readonly Problem[];
  /** What a hook or a check runs. */
  readonly command?: string;
  /** The variables in which a hook's agent gives it the project's folder. */
  readonly rootVariables?: readonly string[];
  /** The config has changed it, and a person has yet to accept that. */
  readonly waiting?: boolean;
}

export const KIND_HEADINGS: Record<ItemKind, string> = {
  guard: 'Guards',
  check: 'Checks',
  steering: 'Steering',
  hook: 'Hooks',
  skill: 'Skills',
};
