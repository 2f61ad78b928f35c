import { Script } from 'node:vm';
import { codeOf, MisslogError } from '../project/errors';

const DEADLINE_MS = 500;
/** Well within the deadline. */
const FEW_STEPS = 20_000_000;
const WORK = Symbol.for('misslog.bounded');

/**
 * Runs work that searches these texts with a person's regex. One that backtracks without end is stopped, and cannot hang
 * the hook. A deadline costs a thread, so a search that must end soon gets none.
 */
export function searching<Result>(source: string, texts: readonly string[], work: () => Result): Result {
  const signs = source.replace(/\\./gs, '');
  // Without groups, only the start and the length of each repeat are open to choice.
  const choices = signs.includes('(') ? Infinity : 1 + signs.replace(/[^*+?{]/g, '').length;
  const steps = texts.reduce((sum, { length }) => sum + source.length * (length + 2) ** choices, 0);
  return steps <= FEW_STEPS ? work() : withDeadline(work);
}

function withDeadline<Result>(work: () => Result): Result {
  // A context of its own would cost each call a millisecond.
  Reflect.set(globalThis, WORK, work);
  try {
    return new Script('globalThis[Symbol.for("misslog.bounded")]()').runInThisContext({
      timeout: DEADLINE_MS,
    }) as Result;
  } catch (error) {
    if (codeOf(error) !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    throw new MisslogError(`its regex ran for over ${DEADLINE_MS} ms`);
  } finally {
    Reflect.deleteProperty(globalThis, WORK);
  }
}
