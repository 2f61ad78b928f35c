import { messageOf, MisslogError } from '../project/errors';
import { asSentence, oneLine } from '../project/wording';
import { type Call, type Limit, limited, tooLong } from './limits';
import type { About, Question, Runner } from './runner';

/** A local model may first have to be loaded, and then think. */
const DEFAULT_TIMEOUT_MS = 300_000;
const LONGEST_REPLY = 4_000_000;

type Send = (question: Question, call: Call) => Promise<string>;

/** Gives every kind of runner the same limits, and the same words for meeting one. */
export function boundedRunner(about: About, send: Send): Runner {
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
  { signal, timeoutMs = DEFAULT_TIMEOUT_MS }: Pick<Question, 'signal' | 'timeoutMs'>,
  work: (call: Call) => Promise<Value>,
): Promise<Value> {
  const messages: Record<Limit, string> = {
    cancelled: `The question to ${name} was cancelled.`,
    'timed-out': `${name} did not answer within ${timeoutMs / 1000} s.`,
    'too-long': tooLong(name, LONGEST_REPLY),
  };
  return limited({ signal, timeoutMs, longest: LONGEST_REPLY }, async (call, met) => {
    try {
      call.signal.throwIfAborted();
      const value = await work(call);
      call.signal.throwIfAborted();
      return value;
    } catch (error) {
      const limit = met();
      if (limit) throw new MisslogError(messages[limit]);
      throw error instanceof MisslogError ? error : failure(name, messageOf(error));
    }
  });
}

/** For a cause that only the other side has words for. */
export function failure(name: string, words: string): MisslogError {
  return new MisslogError(`${name} failed: ${asSentence(oneLine(words, 300))}`);
}
