import assert from 'node:assert/strict';
import { once } from 'node:events';
import { acceptConfig } from '../../src/config/accept';
import { pause, resume } from '../../src/config/pause';
import { readConfig } from '../../src/config/read-config';
import { cronFlaw, turnOffSchedule, writeSchedule } from '../../src/drift/schedule';
import { runScheduled, toolsInUse } from '../../src/drift/scheduled-run';
import { type Clock, DriftScheduler } from '../../src/drift/scheduler';
import type { Project } from '../../src/project/project';
import { Scratch } from '../support/scratch';
import { CONFIG, signal } from './measuring';

const HOUR = 3_600_000;

class GivenClock implements Clock {
  time = new Date(2027, 0, 4, 8).getTime();
  readonly timers = new Set<{ at: number; work: () => Promise<void> }>();

  now = () => this.time;

  after(ms: number, work: () => Promise<void>) {
    const timer = { at: this.time + ms, work };
    this.timers.add(timer);
    return () => void this.timers.delete(timer);
  }

  async pass(hours: number) {
    this.time += hours * HOUR;
    const due = [...this.timers].filter((timer) => timer.at <= this.time && this.timers.delete(timer));
    await Promise.all(due.map(({ work }) => work()));
  }
}

describe('the drift schedule', () => {
  let [clock, runs, errors, project] = [new GivenClock(), 0, [] as unknown[], {} as Project];
  const turnOn = () => writeSchedule(project, { cron: '0 9 * * *', since: clock.time, tools: [] });
  const open = (work: (closed: AbortSignal) => Promise<unknown> = () => Promise.resolve(), where = project) => {
    const run = async (_schedule: unknown, closed: AbortSignal) => {
      runs++;
      await work(closed);
    };
    return new DriftScheduler(where, { run, onError: (error) => errors.push(error) }, clock);
  };
  beforeEach(() => {
    [clock, runs, errors, project] = [new GivenClock(), 0, [], Scratch.folder().project];
  });

  it('holds no timer until it is turned on, and runs once in two windows', async () => {
    const windows = [open(), open()];
    const look = () => Promise.all(windows.map((each) => each.look()));
    await look();
    assert.equal(clock.timers.size, 0);
    await turnOn();
    await look();
    await clock.pass(0.9);
    assert.equal(runs, 0);
    await clock.pass(0.1);
    await clock.pass(23);
    assert.equal(runs, 1);
    await clock.pass(1);
    assert.deepEqual([runs, errors], [2, []]);
    turnOffSchedule(project);
    await clock.pass(24);
    assert.deepEqual([runs, clock.timers.size], [2, 0]);
  });

  it('makes up missed runs once, but not while paused or untrusted', async () => {
    await turnOn();
    await clock.pass(24 * 9);
    await open(undefined, { ...project, trusted: false }).look();
    await pause(project);
    await open().look();
    assert.equal(runs, 0);
    resume(project);
    await clock.pass(0.25);
    await clock.pass(0.25);
    assert.equal(runs, 1);
  });

  it('makes up a run that closing the window cut short, and does not repeat one that failed', async () => {
    await turnOn();
    await clock.pass(2);
    const closing: DriftScheduler = open(async (closed) => {
      await Promise.all([once(closed, 'abort'), Promise.resolve().then(() => closing.dispose())]);
      closed.throwIfAborted();
    });
    await closing.look();
    assert.deepEqual([runs, errors, clock.timers.size], [1, [], 0]);
    await open(() => Promise.reject(new Error('No room.'))).look();
    await clock.pass(1);
    assert.deepEqual([runs, errors.length], [2, 1]);
  });

  it('refuses what is no schedule', () => {
    for (const cron of ['weekly', '* * * * * *', '0 0 30 2 *', '2030-01-01T00:00:00', ''])
      assert.match(cronFlaw(cron) ?? '', /is not a schedule/, cron);
  });

  it('runs only the commands and tools that a person has accepted', async () => {
    const config = (name: string) => ({
      [CONFIG]: {
        drift: { size: { run: `touch ${name}-measure; echo 1` } },
        checks: { nightly: { run: `touch ${name}-check`, on: ['schedule'] } },
      },
    });
    const scratch = Scratch.repository(config('first'));
    const schedule = { cron: '0 9 * * *', since: 0, tools: toolsInUse(scratch.project) };
    const measured = async () => {
      const { measures } = await runScheduled(scratch.project, schedule, { signal });
      return measures.flatMap(({ id, value }) => (value === null || id === 'stale-docs' ? [] : id));
    };
    assert.deepEqual(await measured(), []);
    await acceptConfig(scratch.project, readConfig(scratch.project));
    assert.deepEqual(await measured(), ['size', 'check/nightly']);

    scratch
      .write(config('pulled'))
      .write({ 'node_modules/.bin/knip': `#!/bin/sh\ntouch pulled-tool; echo '{"issues":[]}'` }, 0o755);
    assert.deepEqual(await measured(), []);
    assert.doesNotMatch(scratch.git('status', '--porcelain'), /pulled/);
    schedule.tools = toolsInUse(scratch.project);
    assert.deepEqual(await measured(), ['dead-code']);
  });
});
