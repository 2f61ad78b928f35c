import type { SyntaxNode } from '@lezer/common';
import { MisslogError } from '../project/errors';
import { requirePlainValues } from './arbitraries';
import { copyTest } from './copy-test';
import { argumentsOf, isFunction, propertiesIn } from './fast-check-properties';
import type { Style } from './inline-predicate';
import { javascriptValues } from './javascript-values';
import { type Counterexample, failedOne, type KeptTest, markOf } from './kept-test';
import { ancestors, descendants, partsOf, type Source } from './source';

export async function keepFastCheck(source: Source, failure: Counterexample, isTyped: boolean): Promise<KeptTest> {
  const all = propertiesIn(source);
  const property = failedOne(source, all, failure);
  const { test, arbitraries, names } = property;
  const statement = test.parent?.name === 'AwaitExpression' ? test.parent.parent : test.parent;
  if (statement?.name !== 'ExpressionStatement' || !/^(?:Block|Script)$/.test(statement.parent?.name ?? ''))
    throw new MisslogError('Its test is not a statement of its own, so nothing can stand beside it.');
  if (property.hasHooks)
    throw new MisslogError('Its property has hooks of its own, which a regular test would not run.');
  if (ancestors(property.node).some(isLoop))
    throw new MisslogError('Its property runs in a loop, and the output does not tell in which round it failed.');
  requirePlainValues(source, arbitraries);

  const title = source.of(argumentsOf(test)[0]);
  const [indent, style] = [source.indentOf(statement), styleOf(source, statement, title, isTyped)];
  const values = await javascriptValues(failure.input, style.quote);
  if (values.length !== arbitraries.length && !arbitraries.some(({ name }) => name === 'Spread'))
    throw new MisslogError('The property has changed since it failed. Run the check again.');

  const siblings = all.filter((each) => each.test.from === test.from);
  const suffix = `: counterexample ${markOf([failure.input, String(siblings.indexOf(property))])}`;
  const name = (names.at(-1) ?? '') + suffix;
  const keptTitle = title.slice(0, -1) + suffix + title.slice(-1);
  const titlesBeside = partsOf(statement.parent).flatMap((each) => descendants(each, (node) => !isFunction(node)));
  const bare = (text: string) => text.slice(1, -1).replaceAll('\\', '');
  if (titlesBeside.some((node) => node.name.endsWith('String') && bare(source.of(node)) === bare(keptTitle)))
    return { name };

  const copy = copyTest({ source, statement, property, siblings, title: keptTitle, values, style });
  // A comment at the end of the test's last line stays with it.
  const at = statement.to + (/^[ \t]*(?:\/\/.*)?(?=\n|$)/.exec(source.text.slice(statement.to))?.[0].length ?? 0);
  return { name, addition: { at, text: `\n\n${indent}${copy}` } };
}

function isLoop(node: SyntaxNode): boolean {
  return /^(?:For|While|Do)Statement$/.test(node.name);
}

function styleOf(source: Source, statement: SyntaxNode, title: string, isTyped: boolean): Style {
  return {
    quote: title.startsWith('"') ? '"' : "'",
    semicolon: source.of(statement).endsWith(';') ? ';' : '',
    step: /^(?:\t| {2,4})(?=[^\s*])/m.exec(source.text)?.[0] ?? '  ',
    isTyped,
  };
}
