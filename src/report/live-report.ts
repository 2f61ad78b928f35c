import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../project/errors';
import type { Report } from './report';

/** What a page is sent. After a failure it keeps the last report, and says that it is out of date. */
export type Update = { readonly report: Report } | { readonly failure: string };

/** An agent at work changes the history many times a second. Resting keeps the report to a fifth of a core. */
const REST_FOR_EACH_MS = 4;

/** Keeps the pages that are in view current. It reads nothing while none is, and sends only news. */
export class LiveReport {
  private isStale = true;
  private isReading = false;
  private latest: Update | undefined;

  constructor(
    private readonly read: () => Promise<Report>,
    private readonly pages: { isInView(): boolean; send(update: Update): void },
  ) {}

  /** Something that the report rests on may have changed. */
  changed(): void {
    this.isStale = true;
    void this.catchUp();
  }

  /** A page has just loaded, so even what has not changed is news to it. */
  opened(): void {
    this.latest = undefined;
    this.changed();
  }

  /** Reads what has changed while no page was in view. */
  async catchUp(): Promise<void> {
    if (this.isReading || !this.isStale || !this.pages.isInView()) return;
    [this.isReading, this.isStale] = [true, false];
    const started = performance.now();
    const update = await this.read().then(
      (report) => ({ report }),
      (error: unknown) => ({ failure: messageOf(error) }),
    );
    if (JSON.stringify(update) !== JSON.stringify(this.latest)) this.pages.send((this.latest = update));
    await sleep(Math.min(10_000, (performance.now() - started) * REST_FOR_EACH_MS), undefined, { ref: false });
    this.isReading = false;
    void this.catchUp();
  }
}
