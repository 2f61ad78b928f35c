/** Timers take anything longer for one millisecond. */
const LONGEST_TIMEOUT_MS = 2 ** 31 - 1;

export type Limit = 'cancelled' | 'timed-out' | 'too-long';

/** One question or job on its way. */
export interface Call {
  /** Fires when the person cancels, the time is up or the reply has grown too long. */
  readonly signal: AbortSignal;
  /** Takes each piece of the reply as it arrives, and gives it back. */
  readonly counted: (piece: string) => string;
}

interface Limits {
  readonly signal?: AbortSignal;
  readonly timeoutMs: number;
  /** In characters. */
  readonly longest: number;
}

/** `met` gives the first limit that was met, if any. */
export async function limited<Value>(
  { signal: cancel, timeoutMs, longest }: Limits,
  work: (call: Call, met: () => Limit | undefined) => Promise<Value>,
): Promise<Value> {
  const controller = new AbortController();
  const { signal } = controller;
  const stop = (limit: Limit) => controller.abort(limit);
  const onCancel = () => stop('cancelled');
  let length = 0;
  const counted = (piece: string) => {
    length += piece.length;
    if (length > longest) stop('too-long');
    return piece;
  };

  const timer = setTimeout(() => stop('timed-out'), Math.min(timeoutMs, LONGEST_TIMEOUT_MS));
  cancel?.addEventListener('abort', onCancel);
  if (cancel?.aborted) onCancel();
  try {
    return await work({ signal, counted }, () => signal.reason as Limit | undefined);
  } finally {
    clearTimeout(timer);
    cancel?.removeEventListener('abort', onCancel);
  }
}

export function tooLong(name: string, longest: number): string {
  return `${name} was stopped after it had sent ${longest / 1e6} million characters.`;
}
