// Tests that are declared by a call, as JavaScript's are.
import type { Bindings } from '../code/bindings';
import { chainOf, type Code, contains, type Link, NOTHING, partOf } from '../code/code';

export const SUITE_CALL = /^[xf]?(?:describe|suite|context)$/;
const TEST_CALL = /^[xf]?(?:it|test|specify)$/;
const MODIFIER =
  /^(?:|only|skip|todo|fixme|fails?|failing|each|for|skipIf|runIf|concurrent|sequential|serial|parallel|prop|describe|it|test|suite)$/;

const isOpener = (name: string) => TEST_CALL.test(name) || SUITE_CALL.test(name);

/** The steps of a call that declares a test or a suite. Undefined for any other code. */
export function testChainOf(code: Code, bindings: Bindings): Link[] | undefined {
  if (code.kind !== 'call') return undefined;
  const title = partOf(code, 1).kind;
  const hasTitleOrBody =
    title === 'string' || title === 'function' || (code.parts.length > 2 && partOf(code, -1).kind !== 'string');
  const chain = hasTitleOrBody ? withoutAlias(chainOf(code), bindings) : [];
  const [head, ...modifiers] = chain;
  const isNamed =
    head && (isOpener(head.name) || (/^(?:t|tap|Deno)$/.test(head.name) && modifiers[0]?.name === 'test'));
  return isNamed && modifiers.every(({ name }) => MODIFIER.test(name)) ? chain : undefined;
}

/** Sees through `const check = test.extend(…)` and `const it = isCi ? test.skip : test`. */
function withoutAlias(chain: Link[], bindings: Bindings): Link[] {
  const [head, ...rest] = chain;
  const value = bindings.valueOf({ ...NOTHING, kind: 'name', name: head?.name ?? '' });
  const isChoice = value.name === 'ConditionalExpression';
  const opener = chainOf(isChoice ? partOf(value, -1) : value)[0]?.name ?? '';
  if (!head || value.parts.length === 0 || !isOpener(opener)) return chain;
  const skips = contains(value, ({ kind, name }) => kind === 'member' && /^(?:skip|todo)$/.test(name));
  const modifiers = skips
    ? [{ name: isChoice ? 'skipIf' : 'skip' }]
    : chainOf(value).filter(({ name }) => /^(?:skip|run)If$/.test(name));
  return [{ name: opener }, ...modifiers, { name: '', args: head.args }, ...rest];
}
