import { journalStamp } from '../../changes/journal';
import type { HistoryEvent } from '../../history/history';
import type { Overview } from '../../overview/overview';
import type { Review } from '../../review/review-harness';
import type { VerdictWord } from '../../review/verdict';
import type { Messages } from '../display/messages';
import { withReplayProgress } from '../proposals/replay-progress';
import { Owner } from './owner';

/** What a person does about a verdict. */
const DECISIONS = new Set(['approved', 'rejected', 'planted']);
const UNFIRED = new Set<VerdictWord>(['never-fired', 'ready', 'blind']);

/** The review that a person asked for. It is made again after they act on it, and never for a mere refresh. */
export class LiveReview extends Owner {
  latest: Review | undefined;
  private isWanted = false;
  private seenEvents = 0;
  private journal: number | undefined;
  private control = new AbortController();

  constructor(
    private readonly messages: Messages,
    private readonly onChange: () => void,
  ) {
    super();
    this.own({ dispose: () => this.control.abort() });
  }

  /** A later call takes the place of one that is still running. */
  async run(overview: Overview): Promise<void> {
    this.control.abort();
    const { signal } = (this.control = new AbortController());
    [this.isWanted, this.seenEvents, this.journal] = [true, overview.events.length, journalStamp(overview.project)];
    try {
      const { reviewHarness } = await import('../../review/review-harness');
      const review = await withReplayProgress(signal, (options) => reviewHarness(overview, options), 'misslog.harness');
      signal.throwIfAborted();
      this.latest = review;
      this.onChange();
    } catch (error) {
      if (!signal.aborted) throw error;
    }
  }

  /** `afresh` reads the agents' files again, which the watcher may not have told of yet. */
  follow({ project, events }: Overview, afresh: () => Promise<Overview>): void {
    if (!this.isWanted) return;
    const journal = journalStamp(project);
    const hasActed =
      journal !== this.journal || events.slice(this.seenEvents).some((event) => this.isOutdatedBy(event));
    [this.seenEvents, this.journal] = [events.length, journal];
    if (hasActed)
      afresh()
        .then((overview) => (this.isWanted && !this.isDisposed ? this.run(overview) : undefined))
        .catch((error: unknown) => this.messages.log(error));
  }

  /** "Never fired" must not stand beside "caught 1". */
  private isOutdatedBy(event: HistoryEvent): boolean {
    if (event.type !== 'caught') return DECISIONS.has(event.type);
    return (this.latest?.verdicts ?? []).some(({ item, verdict }) => item === event.item && UNFIRED.has(verdict));
  }

  close(): void {
    this.control.abort();
    [this.isWanted, this.latest] = [false, undefined];
    this.onChange();
  }
}
