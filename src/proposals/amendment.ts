// A proposal that changes or removes what the harness already has. It has no draft: its plan is all that it is.
import { mergeEdits, type FileEdit } from '../project/plan';
import { sha256 } from '../project/sha256';
import { oneLine } from '../project/wording';
import type { Route } from './draft';
import type { Evidence, Proposal } from './proposal';

export interface Amendment {
  /** From `amendmentName`. Its prefix needs a line among the finders of `proposals.ts`. */
  readonly name: string;
  readonly title: string;
  readonly change: 'append' | 'refine' | 'remove';
  readonly route: Route;
  readonly reason: string;
  /** The ids of the items that it changes. */
  readonly items: readonly string[];
  readonly edits: readonly FileEdit[];
  readonly evidence?: readonly Evidence[];
  /** How much speaks for it. Once rejected, it comes back only with more. By default, the count of its evidence. */
  readonly times?: number;
  /** Shown with the proposal. */
  readonly notes?: readonly string[];
  /** Shown once it is applied. */
  readonly afterwards?: readonly string[];
  /** Runs under the write lock, once the edits are applied. */
  readonly onApproved?: Proposal['onApproved'];
}

/** It lasts for as long as `key` does, which is mostly an item's id. */
export function amendmentName(prefix: string, key: string): string {
  return `${prefix}-${sha256(key).slice(0, 6)}`;
}

export function amend({ edits, afterwards = [], evidence = [], notes = [], times, ...rest }: Amendment): Proposal {
  const { name, title, items } = rest;
  const id = `${name}-${sha256(JSON.stringify(edits)).slice(0, 4)}`;
  const plan = () => ({ title, isApproval: true, names: [name, id, ...items], notes: [...afterwards] });
  return {
    ...rest,
    id,
    words: name,
    subject: name,
    times: times ?? evidence.length,
    evidence: evidence.map((each) => ({ ...each, text: oneLine(each.text, 160) })),
    notes,
    isRevised: false,
    options: [],
    guards: [],
    plan: () => Promise.resolve().then(() => ({ ...plan(), edits: mergeEdits(edits) })),
  };
}
