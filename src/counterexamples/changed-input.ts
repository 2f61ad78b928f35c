// fast-check prints an input after the predicate has run, and so prints what the predicate made of it.
import type { SyntaxNode } from '@lezer/common';
import { oneLine } from '../project/wording';
import { argumentsOf, calleeOf, declarationOf, isFunction } from './fast-check-properties';
import { ancestors, descendants, itemsOf, partsOf, type Source } from './source';

const CHANGES_ITS_OBJECT =
  /\.(?:sort|reverse|push|pop|shift|unshift|splice|fill|copyWithin|add|delete|clear|set(?:[A-Z]\w*)?)$/;

/** A warning, where the predicate's own code changes its input. What a function that it calls does is not seen. */
export function changedInputWarning(source: Source, given: SyntaxNode): string | undefined {
  const predicate = declarationOf(source, given)?.value ?? given;
  if (!isFunction(predicate)) return undefined;
  const parameters = new Set(
    itemsOf(predicate.getChild('ParamList'))
      .flatMap((parts) => parts.filter(({ name }) => name !== 'TypeAnnotation'))
      .flatMap((part) => descendants(part).map((node) => source.of(node))),
  );
  const isInput = (node: SyntaxNode | null | undefined): boolean => {
    if (node?.name === 'MemberExpression') return isInput(node.firstChild);
    if (node?.name !== 'VariableName') return false;
    const value = declarationOf(source, node)?.value;
    const isLocal = value && ancestors(value).some(({ from }) => from === predicate.from);
    return isLocal ? value.to <= node.from && isInput(value) : parameters.has(source.of(node));
  };
  const change = descendants(predicate).find((node) => isInput(changedBy(source, node)));
  return (
    change &&
    `The property changes its input, in \`${oneLine(source.of(change), 60)}\`, and fast-check prints it as changed, so this test may pass before the repair. Have the property work on a copy, and run the check again.`
  );
}

/** The object that an expression changes in place, if any. */
function changedBy(source: Source, node: SyntaxNode): SyntaxNode | null | undefined {
  if (node.name === 'CallExpression') {
    const callee = calleeOf(source, node);
    if (callee === 'Object.assign') return argumentsOf(node)[0];
    return CHANGES_ITS_OBJECT.test(callee) ? node.firstChild?.firstChild : undefined;
  }
  if (!/^(?:Assignment|Postfix|Unary)Expression$/.test(node.name)) return undefined;
  const [left, right] = partsOf(node);
  const target = node.name !== 'UnaryExpression' ? left : /^(?:\+\+|--|delete)$/.test(source.of(left)) && right;
  // A swap assigns to a pattern.
  return target ? descendants(target).find(({ name }) => name === 'MemberExpression') : undefined;
}
