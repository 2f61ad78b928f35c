import type { Sample } from '../effects/sample';
import type { GuardDraft } from '../guards/schema';

/** A guard that follows from some words. Its `fix` says the rule, and cites no miss. */
export interface DraftedGuard {
  /** Its key in the config, unless that is taken. */
  readonly name: string;
  readonly title: string;
  readonly guard: GuardDraft;
  /** What it forbids cannot be taken back. */
  readonly harmful: boolean;
  /** What the words forbid, acted out. */
  readonly sample: Sample;
}

export function slugOf(text: string): string {
  return (text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join('-').slice(0, 40);
}
