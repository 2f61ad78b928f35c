import { MisslogError } from '../project/errors';

/** `name` is how the person knows it: an option's flag, or a word such as "A version". */
export function wholeNumber(name: string, given: string | undefined): number | undefined {
  if (given === undefined) return undefined;
  if (/^[1-9]\d*$/.test(given)) return Number(given);
  throw new MisslogError(`${name} must be a whole number from 1, but it is "${given}".`);
}

export function missNumber(given: string): number {
  if (/^#?\d+$/.test(given)) return Number(given.replace('#', ''));
  throw new MisslogError(`A miss is named by its number, such as 3, but got "${given}".`);
}
