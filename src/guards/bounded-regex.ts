import { withDeadline } from '../project/deadline';

/** Well within the deadline. */
const FEW_STEPS = 20_000_000;

/**
 * Runs work that searches these texts with a person's regex. One that backtracks without end is stopped, and cannot hang
 * the hook. A deadline costs a thread, so a search that must end soon gets none.
 */
export function searching<Result>(source: string, texts: readonly string[], work: () => Result): Result {
  const signs = source.replace(/\\./gs, '');
  // Without groups, only the start and the length of each repeat are open to choice.
  const choices = signs.includes('(') ? Infinity : 1 + signs.replace(/[^*+?{]/g, '').length;
  const steps = texts.reduce((sum, { length }) => sum + source.length * (length + 2) ** choices, 0);
  return steps <= FEW_STEPS ? work() : withDeadline('its regex', work);
}
