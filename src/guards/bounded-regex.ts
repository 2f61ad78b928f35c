import { Script } from 'node:vm';
import { codeOf, MisslogError } from '../project/errors';

const DEADLINE_MS = 500;
const WORK = Symbol.for('misslog.bounded');

/** Runs work that uses a person's regex. One that backtracks without end is stopped, and cannot hang the hook. */
export function withDeadline<Result>(work: () => Result): Result {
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
