import { setTimeout as sleep } from 'node:timers/promises';
import type { Failure } from './program';

/** Milliseconds before each further attempt. */
export type Backoff = Readonly<Record<Failure['kind'], readonly number[]>>;

export const BACKOFF: Backoff = { crash: [500, 2000], 'sign-in': [500, 2000], 'rate-limit': [2000, 10_000, 40_000] };

/** Gives the first attempt without a failure, or else the last. */
export async function withRetries<Result extends { readonly failure?: Failure }>(
  { backoff, signal }: { readonly backoff: Backoff; readonly signal: AbortSignal },
  attempt: () => Promise<Result>,
): Promise<Result> {
  for (let retries = 0; ; retries++) {
    const result = await attempt();
    const wait = result.failure && backoff[result.failure.kind][retries];
    if (wait === undefined) return result;
    await sleep(wait, undefined, { signal });
  }
}
