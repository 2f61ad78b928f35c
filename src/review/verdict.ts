import type { ItemKind } from '../harness/item';
import type { Outcome } from '../outcomes/outcome';
import type { Evidence } from '../proposals/proposal';

/** Each of these asks for a decision. An item gets the first that fits it. */
export const CONCERNS = [
  'tried-without',
  'broken',
  'not-working',
  'missed-again',
  'blind',
  'overridden',
  'contradicts',
  'never-opened',
  'never-loaded',
  'stale',
  'repeats',
  'over-budget',
  'churning',
  'never-fired',
  'new-model',
] as const;

/** For an item that none of those fits. */
type AtRest = 'trying-without' | 'off' | 'working' | 'no-evidence' | 'in-use' | 'ready' | 'too-early' | 'not-recorded';

export type VerdictWord = (typeof CONCERNS)[number] | AtRest;

export type Action = { readonly title: string } & (
  | { readonly kind: 'proposal'; readonly proposal: string }
  | { readonly kind: 'plant' }
  /** The verdict's evidence is that history. */
  | { readonly kind: 'history' }
  /** What no draft can do, a person does at this line. */
  | { readonly kind: 'edit'; readonly path: string; readonly line: number }
  | { readonly kind: 'keep' }
);

export interface Judgement {
  readonly verdict: VerdictWord;
  readonly reason: string;
  readonly evidence: readonly Evidence[];
  readonly action: Action;
}

export interface Verdict extends Judgement {
  /** The item's id, or the path of a file of code in which fixes keep landing. */
  readonly item: string;
  readonly kind: ItemKind | 'file';
  readonly label: string;
  /** There is something to decide. If not, the action is to keep it. */
  readonly needsAttention: boolean;
  /** The concerns that come later in the order, and wait for this one. */
  readonly also: readonly Pick<Judgement, 'verdict' | 'reason'>[];
}

const MOST_UNFOLDED = 3;

export const KEEP: Action = { kind: 'keep', title: 'Keep it' };

/** Screens fold more than a few that have never fired into one entry, so that they do not bury the rest. */
export function toDecide(verdicts: readonly Verdict[]): { listed: Verdict[]; folded: Verdict[] } {
  const open = verdicts.filter(({ needsAttention }) => needsAttention);
  const quiet = open.filter(({ verdict }) => verdict === 'never-fired');
  const folded = quiet.length > MOST_UNFOLDED ? quiet : [];
  return { listed: open.filter((each) => !folded.includes(each)), folded };
}

/** A verdict as screens say it. */
export function wordsFor(verdict: VerdictWord | Outcome['verdict']): string {
  const phrases: Partial<Record<typeof verdict, string>> = {
    'too-early': 'too early to tell',
    'no-evidence': 'no evidence of an effect',
    unmeasured: 'not measured',
    blind: 'misses planted bugs',
    stale: 'names what is gone',
    churning: 'fixed again and again',
  };
  return phrases[verdict] ?? verdict.replaceAll('-', ' ');
}
