import type { Overview } from '../overview/overview';
import type { ReplayOptions } from '../replay/replay';
import { atRest } from './at-rest';
import type { Verdict } from './verdict';

export interface Review {
  /** One for each item, those that need attention first. */
  readonly verdicts: readonly Verdict[];
}

export function reviewHarness(overview: Overview, { signal }: ReplayOptions = {}): Promise<Review> {
  signal?.throwIfAborted();
  const verdicts = overview.items.map((item) => {
    const { id, kind, label } = item;
    return { item: id, kind, label, ...atRest(item), needsAttention: false, also: [] };
  });
  return Promise.resolve({ verdicts });
}
