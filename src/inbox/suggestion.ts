import { linkTo, type TurnLink } from '../sessions/session';
import type { Reported } from './reported';

export type Source =
  'correction' | 'rejection' | 'interruption' | 'repeat' | 'revert' | 'done-while-failing' | Reported['source'];

/** Something that looks like a miss. Its texts are as they were written: secrets are masked on logging. */
export interface Suggestion {
  /** Lasts, so that a dismissal does. */
  readonly id: string;
  readonly source: Source;
  /** The person's words as typed. Where there are none, the same as `what`. */
  readonly text: string;
  /** One line for the log. */
  readonly what: string;
  readonly request: string;
  readonly fix?: string;
  /** YYYY-MM-DD. */
  readonly date: string;
  /** From 0 to 1: how sure it is that this is a miss. */
  readonly score: number;
  /** About a way of working, and not about one defect. */
  readonly isRule?: boolean;
  readonly group: string;
  readonly link?: TurnLink;
  readonly url?: string;
  readonly path?: string;
  readonly line?: number;
}

/** A suggestion before it is grouped. */
export interface Candidate extends Omit<Suggestion, 'group'> {
  /** The terms that say what it is about. */
  readonly topic: ReadonlySet<string>;
  /** Its id before words were added to it. If it was logged then, it is not suggested again. */
  readonly formerId?: string;
}

export interface SuggestionGroup {
  readonly id: string;
  readonly what: string;
  /** Oldest first. */
  readonly suggestions: readonly Suggestion[];
  /** From 0 to 1: its rank in the inbox. */
  readonly score: number;
  /** The row that happened again. */
  readonly miss?: number;
}

/** Where it happened. */
export function urlOf({ link, url }: Pick<Suggestion, 'link' | 'url'>): string | undefined {
  return link ? linkTo(link) : url;
}
