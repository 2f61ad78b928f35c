import { messageOf, MisslogError } from '../project/errors';
import { asSentence, oneLine } from '../project/wording';
import type { Question, Runner } from './runner';

/** A local model may first have to be loaded, and then think. */
const DEFAULT_TIMEOUT_MS = 300_000;
/** Timers take anything longer for one millisecond. */
const LONGEST_TIMEOUT_MS = 2 ** 31 - 1;
const LONGEST_REPLY = 4_000_000;

/** One question on its way. */
export interface Call {
  /** Fires when the person cancels, the time is up or the reply has grown too long. */
  readonly signal: AbortSignal;
  /** Takes each piece of the reply as it arrives, and gives it back. */
  readonly counted: (piece: string) => string;
}

type Send = (question: Question, call: Call) => Promise<string>;

/** Gives every kind of runner the same limits, and the same words for meeting one. */
export function boundedRunner(about: Omit<Runner, 'ask'>, send: Send): Runner {
  const { name } = about;
  return {
    ...about,
    async ask(question) {
      const answer = await withinLimits(name, question, (call) => send(question, call));
      if (!answer.trim()) throw new MisslogError(`${name} gave an empty answer.`);
      return answer.trim();
    },
  };
}

export async function withinLimits<Value>(
  name: string,
  { signal: cancel, timeoutMs = DEFAULT_TIMEOUT_MS }: Pick<Question, 'signal' | 'timeoutMs'>,
  work: (call: Call) => Promise<Value>,
): Promise<Value> {
  const controller = new AbortController();
  const { signal } = controller;
  const stop = (message: string) => controller.abort(new MisslogError(message));
  const onCancel = () => stop(`The question to ${name} was cancelled.`);
  const onTimeout = () => stop(`${name} did not answer within ${timeoutMs / 1000} s.`);
  let length = 0;
  const counted = (piece: string) => {
    length += piece.length;
    if (length > LONGEST_REPLY)
      stop(`${name} was stopped after it had sent ${LONGEST_REPLY / 1e6} million characters.`);
    return piece;
  };

  const timer = setTimeout(onTimeout, Math.min(timeoutMs, LONGEST_TIMEOUT_MS));
  cancel?.addEventListener('abort', onCancel);
  if (cancel?.aborted) onCancel();
  try {
    signal.throwIfAborted();
    const value = await work({ signal, counted });
    signal.throwIfAborted();
    return value;
  } catch (error) {
    signal.throwIfAborted();
    throw error instanceof MisslogError ? error : failure(name, messageOf(error));
  } finally {
    clearTimeout(timer);
    cancel?.removeEventListener('abort', onCancel);
  }
}

/** For a cause that only the other side has words for. */
export function failure(name: string, words: string): MisslogError {
  return new MisslogError(`${name} failed: ${asSentence(oneLine(words, 300))}`);
}
