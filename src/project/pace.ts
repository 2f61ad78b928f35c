import { setImmediate } from 'node:timers/promises';

const SLICE_MS = 10;

/** Awaited between the steps of long work. It lets the editor's other work run, and throws once cancelled. */
export type Pause = () => Promise<void>;

export function pace(signal?: AbortSignal): Pause {
  let since = performance.now();
  return async () => {
    if (performance.now() - since > SLICE_MS) {
      await setImmediate();
      since = performance.now();
    }
    signal?.throwIfAborted();
  };
}
