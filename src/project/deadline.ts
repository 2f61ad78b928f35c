import { Script } from 'node:vm';
import { codeOf, MisslogError } from './errors';

const DEADLINE_MS = 500;
const WORK = Symbol.for('misslog.bounded');

/** Stops a search that backtracks without end, and names it as `what`. Each call costs a thread. */
export function withDeadline<Result>(what: string, work: () => Result): Result {
  // A context of its own would cost each call a millisecond.
  Reflect.set(globalThis, WORK, work);
  try {
    return new Script('globalThis[Symbol.for("misslog.bounded")]()').runInThisContext({
      timeout: DEADLINE_MS,
    }) as Result;
  } catch (error) {
    if (codeOf(error) !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    throw new MisslogError(`${what} ran for over ${DEADLINE_MS} ms`);
  } finally {
    Reflect.deleteProperty(globalThis, WORK);
  }
}
