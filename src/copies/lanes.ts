/** Waits for all the work before it reports a failure, so that nothing still writes into a folder that is being removed. */
export async function allFinished(work: readonly Promise<unknown>[]): Promise<void> {
  await Promise.allSettled(work);
  await Promise.all(work);
}

export async function inLanes<Job>(
  lanes: number,
  jobs: readonly Job[],
  signal: AbortSignal | undefined,
  work: (job: Job) => Promise<unknown>,
): Promise<void> {
  const waiting = jobs.values();
  const lane = async () => {
    for (const job of waiting) {
      signal?.throwIfAborted();
      await work(job);
    }
  };
  await allFinished(Array.from({ length: lanes }, lane));
}
