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

/** A path that a glob matches, for a sample. */
export function fileMatching(glob: string): string {
  return glob
    .replace(/(?<!\\)\{([^,}]*)[^}]*\}|(?<!\\)\[(\w)[^\]]*\]/g, '$1$2')
    .replace(/\*\*\/(?=.)/g, '')
    .replace(/(?<!\\)(?:\*+\/?$|\*+)|(?<=\/)$/g, 'file')
    .replace(/(?<!\\)\?/g, 'a')
    .replace(/\\(.)/g, '$1');
}
