import { readPause } from '../config/pause';
import { withLock } from '../project/lock';
import { orNothing } from '../project/or-nothing';
import type { Project } from '../project/project';
import { dueAt, readSchedule, type Schedule, writeSchedule } from './schedule';

/** A timer stands still while a laptop sleeps, and a pause or another window's run ends without a word. */
const LONGEST_WAIT_MS = 15 * 60_000;
const LOCK_WAIT_MS = 200;

export interface Clock {
  now(): number;
  /** Gives the way to cancel it. */
  after(ms: number, work: () => Promise<void>): () => void;
}

const SYSTEM_CLOCK: Clock = {
  now: Date.now,
  after(ms, work) {
    const timer = setTimeout(() => void work(), ms);
    return () => clearTimeout(timer);
  },
};

interface Work {
  readonly run: (schedule: Schedule, closed: AbortSignal) => Promise<void>;
  readonly onError: (error: unknown) => void;
}

/** One for each window. It holds one timer while the schedule is on, and none while it is off. */
export class DriftScheduler {
  private readonly closed = new AbortController();
  private cancelTimer: (() => void) | undefined;
  private isLooking = false;

  constructor(
    private readonly project: Project,
    private readonly work: Work,
    private readonly clock = SYSTEM_CLOCK,
  ) {}

  /** Runs what is due, once however many runs were missed, and then waits for the next. */
  readonly look = async (): Promise<void> => {
    if (this.isLooking || !this.project.trusted || this.closed.signal.aborted) return;
    this.isLooking = true;
    this.cancelTimer?.();
    if (await this.due().catch(this.work.onError)) await this.runAlone().catch(this.work.onError);
    orNothing(() => this.wait());
    this.isLooking = false;
  };

  dispose(): void {
    this.cancelTimer?.();
    this.closed.abort();
  }

  private async due(): Promise<Schedule | undefined> {
    const [schedule, now] = [readSchedule(this.project), this.clock.now()];
    // A clock that was wrong once must not hold every run back until that date.
    if (schedule && schedule.since > now) await writeSchedule(this.project, { ...schedule, since: now });
    const isDue = schedule && (dueAt(schedule) ?? Infinity) <= now && !readPause(this.project);
    return isDue ? schedule : undefined;
  }

  private async runAlone(): Promise<void> {
    const giveUp = AbortSignal.timeout(LOCK_WAIT_MS);
    const run = async () => {
      const schedule = await this.due();
      if (!schedule) return;
      // A run that failed or was cancelled has had its turn. One that closing the window cut short is made up.
      const finished = await this.work.run(schedule, this.closed.signal).then(
        () => true,
        (error: unknown) => {
          if (!this.closed.signal.aborted) this.work.onError(error);
          return !this.closed.signal.aborted;
        },
      );
      const latest = readSchedule(this.project);
      if (finished && latest) await writeSchedule(this.project, { ...latest, since: this.clock.now() });
    };
    await withLock(this.project, 'drift-schedule', () => run().catch(this.work.onError), giveUp).catch(
      (error: unknown) => {
        // Otherwise another window is at it.
        if (!giveUp.aborted) throw error;
      },
    );
  }

  private wait(): void {
    const schedule = readSchedule(this.project);
    const due = schedule && dueAt(schedule);
    if (due === undefined || this.closed.signal.aborted) return;
    const left = due - this.clock.now();
    this.cancelTimer = this.clock.after(left > 0 ? Math.min(left, LONGEST_WAIT_MS) : LONGEST_WAIT_MS, this.look);
  }
}
