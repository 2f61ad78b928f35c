import type { SyntaxNode } from '@lezer/common';
import { MisslogError } from '../project/errors';
import { requirePlainValues } from './arbitraries';
import { changedInputWarning } from './changed-input';
import { copyTest } from './copy-test';
import { argumentsOf, isFunction, propertiesIn, type Property } from './fast-check-properties';
import type { Style } from './inline-predicate';
import { javascriptValues } from './javascript-values';
import { type Counterexample, failedOne, type KeptTest, markOf } from './kept-test';
import { ancestors, descendants, partsOf, type Source } from './source';

export async function keepFastCheck(source: Source, failure: Counterexample, isTyped: boolean): Promise<KeptTest> {
  const all = propertiesIn(source);
  const siblingsOf = ({ test }: Property) => all.filter((each) => each.test.from === test.from);
  const suffixOf = (each: Property) =>
    `: counterexample ${markOf([failure.input, String(siblingsOf(each).indexOf(each))])}`;
  const isKept = (each: Property) => hasCopy(source, each, suffixOf(each));
  const property = failedOne(source, all, failure, isKept);
  const { test, arbitraries, names } = property;
  const statement = statementOf(test);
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

  const [siblings, suffix] = [siblingsOf(property), suffixOf(property)];
  const [name, warning] = [(names.at(-1) ?? '') + suffix, changedInputWarning(source, property.predicate)];
  if (isKept(property)) return { name, warning };

  const keptTitle = title.slice(0, -1) + suffix + title.slice(-1);
  const copy = copyTest({ source, statement, property, siblings, title: keptTitle, values, style });
  // A comment at the end of the test's last line stays with it.
  const at = statement.to + (/^[ \t]*(?:\/\/.*)?(?=\n|$)/.exec(source.text.slice(statement.to))?.[0].length ?? 0);
  return { name, warning, addition: { at, text: `\n\n${indent}${copy}` } };
}

function statementOf({ parent }: SyntaxNode): SyntaxNode | null {
  return parent?.name === 'AwaitExpression' ? parent.parent : parent;
}

function hasCopy(source: Source, { test }: Property, suffix: string): boolean {
  const bare = (node: SyntaxNode | undefined) => source.of(node).slice(1, -1).replaceAll('\\', '');
  const title = bare(argumentsOf(test)[0]) + suffix;
  return partsOf(statementOf(test)?.parent)
    .flatMap((each) => descendants(each, (node) => !isFunction(node)))
    .some((node) => node.name.endsWith('String') && bare(node) === title);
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
