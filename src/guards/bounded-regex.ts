import { runInNewContext } from 'node:vm';
import { codeOf, MisslogError } from '../project/errors';

const DEADLINE_MS = 500;

/** The texts that a user's regex matches. One that backtracks without end is stopped, and cannot hang the hook. */
export function testWithDeadline(source: string, texts: readonly string[]): string[] {
  if (texts.length === 0) return [];
  const regex = new RegExp(source);
  const run = () => texts.filter((text) => regex.test(text));
  try {
    return runInNewContext('run()', { run }, { timeout: DEADLINE_MS }) as string[];
  } catch (error) {
    if (codeOf(error) !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    throw new MisslogError(`its regex ran for over ${DEADLINE_MS} ms`);
  }
}
