import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import path from 'node:path';
import { type Digested, digestTranscript, type Task } from './digest-transcript';

/** Below this, a thread takes longer to start than it saves. */
const SHARED_FROM_BYTES = 40 * 2 ** 20;
/** Each costs some 40 MB of memory. */
const MAX_WORKERS = 2;

export interface Progress {
  readonly signal?: AbortSignal;
  readonly onProgress?: (doneBytes: number, totalBytes: number) => void;
  /** The folder of the built files. With it, a large index is shared among threads. */
  readonly dist?: string;
}

export async function digestAll(
  tasks: readonly Task[],
  { signal, onProgress, dist }: Progress,
  onDigested: (task: Task, digested: Digested) => void,
): Promise<void> {
  const [queue, total] = [tasks.values(), tasks.reduce((sum, { size }) => sum + size, 0)];
  let done = 0;
  const drain = async (digest: (task: Task) => Promise<Digested>) => {
    for (const task of queue) {
      onProgress?.(done, total);
      onDigested(task, await digest(task));
      done += task.size;
    }
  };
  const inWorker = async (folder: string) => {
    const worker = new (await import('node:worker_threads')).Worker(path.join(folder, 'indexer.cjs'));
    const digest = async (task: Task) => {
      worker.postMessage(task);
      return ((await once(worker, 'message', { signal })) as [Digested])[0];
    };
    await drain(digest).finally(() => worker.terminate());
  };
  const workers = total >= SHARED_FROM_BYTES ? Math.min(availableParallelism() - 1, MAX_WORKERS) : 0;
  const lanes = dist === undefined ? [] : Array.from({ length: workers }, () => inWorker(dist));
  const outcomes = await Promise.allSettled([...lanes, drain((task) => digestTranscript(task, signal))]);
  signal?.throwIfAborted();
  for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
}
