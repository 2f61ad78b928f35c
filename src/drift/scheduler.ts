import { readPause } from '../config/pause';
import { unlessLocked } from '../project/lock';
import { orNothing } from '../project/or-nothing';
import type { Project } from '../project/project';
import { dueAt, readSchedule, type Schedule, writeSchedule } from './schedule';

/** A timer stands still while a laptop sleeps, and a pause or another window's run ends without a word. */
const LONGEST_WAIT_MS = 15 * 60_000;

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
    try {
      if (await this.due()) await unlessLocked(this.project, 'drift-schedule', () => this.run());
    } catch (error) {
      this.work.onError(error);
    }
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

  private async run(): Promise<void> {
    // Another window may have finished it a moment ago.
    const schedule = await this.due();
    if (!schedule) return;
    try {
      await this.work.run(schedule, this.closed.signal);
    } catch (error) {
      // A run that closing the window cut short is made up. One that failed has had its turn.
      if (this.closed.signal.aborted) return;
      this.work.onError(error);
    }
    const latest = readSchedule(this.project);
    if (latest) await writeSchedule(this.project, { ...latest, since: this.clock.now() });
  }

  private wait(): void {
    const schedule = readSchedule(this.project);
    const due = schedule && dueAt(schedule);
    if (due === undefined || this.closed.signal.aborted) return;
    const left = due - this.clock.now();
    this.cancelTimer = this.clock.after(left > 0 ? Math.min(left, LONGEST_WAIT_MS) : LONGEST_WAIT_MS, this.look);
  }
}
