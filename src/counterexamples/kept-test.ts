import type { SyntaxNode } from '@lezer/common';
import { MisslogError } from '../project/errors';
import { sha256 } from '../project/sha256';
import type { Source } from './source';

/** One input with which a property failed. */
export interface Counterexample {
  /** The test's name, after those of its suites. */
  readonly test: string;
  /** A line of the file that the failure passed through. */
  readonly line: number;
  readonly input: string;
}

export interface KeptTest {
  readonly name: string;
  /** Absent where the file has this test already.
   */
  readonly addition?: { readonly at: number; readonly text: string };
  /** Why the test may not show the bug. */
  readonly warning?: string;
}

/** Part of a kept test's name. By it an input is known again, however the file has been formatted since. */
export function markOf(values: readonly string[]): string {
  return sha256(values.join('\n')).slice(0, 6);
}

/**
 * The one property that the failure is of. `names` are those of its suites, and then its own.
 * `isKept` says whether a property has a test for this input already. */
export function failedOne<
  Property extends { readonly node: SyntaxNode; readonly test: SyntaxNode; readonly names: readonly string[] },
>(
  source: Source,
  properties: readonly Property[],
  { test, line }: Counterexample,
  isKept: (property: Property) => boolean = () => false,
): Property {
  const fits = ({ names }: Property) => {
    const own = names.at(-1) ?? '';
    const before = test.slice(0, -own.length);
    return own !== '' && test.endsWith(own) && /^$|[.> ]$/.test(before);
  };
  const byName = (property: Property) =>
    fits(property) ? 100 + 3 * property.names.filter((name) => test.includes(name)).join('').length : 0;
  const rankOf = (property: Property) =>
    byName(property) + [property.node, property.test].filter((node) => source.holdsLine(node, line)).length;
  const [best, second] = properties.map((each) => ({ each, rank: rankOf(each) })).sort((a, b) => b.rank - a.rank);
  if (!best || best.rank < 100) throw new MisslogError(`No property is declared there as a test named "${test}".`);
  const isTied = best.rank === second?.rank;
  // Tests that were kept further up have moved the property down, away from the line of the failure.
  const mayHaveMoved = /: counterexample \w{6}/.test(source.text.slice(0, best.each.test.from));
  const mayBeIt = (each: Property) => isTied || (mayHaveMoved && each.node.from > best.each.node.from);
  const kept = properties.find((each) => byName(each) === byName(best.each) && mayBeIt(each) && isKept(each));
  if (kept) return kept;
  if (isTied) throw new MisslogError('The output does not tell which of its properties failed.');
  return best.each;
}
