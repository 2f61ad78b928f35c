import { setTimeout as sleep } from 'node:timers/promises';

/** Tries an assertion until it holds. The deadline only ends a failing test, so it is generous. */
export async function eventually<Result>(attempt: () => Result | Promise<Result>, seconds = 40): Promise<Result> {
  const deadline = Date.now() + seconds * 1000;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
    await sleep(50);
  }
}
