import assert from 'node:assert/strict';
import { mock } from 'node:test';
import { setImmediate as settle } from 'node:timers/promises';
import { CheckScheduler } from '../../src/checks/scheduler';
import { checkSchema } from '../../src/checks/schema';

const CHECKS = new Map([
  ['types', checkSchema.parse({ run: 'x', on: ['save'], files: ['**/*.ts'] })],
  ['tests', checkSchema.parse({ run: 'x', on: ['stop'], files: ['**/*.md'] })],
]);

describe('the scheduler of on-save checks', () => {
  let runs: { id: string; files: string[]; signal: AbortSignal; finish: () => void }[];
  let scheduler: CheckScheduler;
  const wait = async (ms = 300) => {
    await settle();
    mock.timers.tick(ms);
    await settle();
  };

  beforeEach(() => {
    mock.timers.enable({ apis: ['setTimeout'] });
    runs = [];
    const run = (id: string, _check: unknown, files: string[], signal: AbortSignal) =>
      new Promise<void>((finish) => runs.push({ id, files, signal, finish }));
    scheduler = new CheckScheduler(run, () => undefined);
  });

  afterEach(() => mock.timers.reset());

  it('makes one run of a burst, for the matching checks and files only', async () => {
    for (const file of ['a.ts', 'b.md', 'c.ts']) {
      scheduler.saved(CHECKS, [file]);
      await wait(100);
    }
    await wait();
    assert.deepEqual(
      runs.map(({ id, files }) => [id, files]),
      [['types', ['a.ts', 'c.ts']]],
    );
    await wait(3000);
    assert.deepEqual(runs[1]?.files, ['b.md']);
  });

  it('cancels a run on the next save, and starts again only when it has ended', async () => {
    scheduler.saved(CHECKS, ['a.ts']);
    await wait();
    scheduler.saved(CHECKS, ['b.ts']);
    await wait();
    assert.deepEqual(
      runs.map(({ signal }) => signal.aborted),
      [true],
    );

    runs[0]?.finish();
    await wait();
    assert.deepEqual(runs[1]?.files.sort(), ['a.ts', 'b.ts']);
  });

  it('comes to rest when a check keeps writing a file that sets it off', async () => {
    scheduler.saved(CHECKS, ['a.ts']);
    await wait();
    for (let index = 0; index < Math.min(runs.length, 20); index++) {
      scheduler.written(CHECKS, ['generated.ts']);
      runs[index]?.finish();
      await wait();
    }
    assert.deepEqual([runs.length, scheduler.running], [3, []]);
  });

  it('drops what waits when cancelled', async () => {
    scheduler.saved(CHECKS, ['a.ts']);
    scheduler.cancel();
    await wait();
    assert.deepEqual(runs, []);
  });
});
