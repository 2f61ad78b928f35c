// Writes a predicate's work on one input as plain statements, which fail exactly when fast-check would.
import type { SyntaxNode } from '@lezer/common';
import { typeOf } from './arbitraries';
import { argumentsOf, calleeOf, isFunction, type Property } from './fast-check-properties';
import { type Change, descendants, itemsOf, partsOf, type Source } from './source';

const ASSERTION = /^(?:await\s+)?(?:t\.)?(?:expect|assert)\b/;
const GIVES_BOOLEAN = /\.(?:every|some|includes|has|test|is|isArray|startsWith|endsWith)$/;

/** How the file is written. */
export interface Style {
  readonly quote: string;
  readonly semicolon: string;
  /** One level of indentation. */
  readonly step: string;
  readonly isTyped: boolean;
}

/** The first line comes without its indent. */
export function inlinePredicate(
  source: Source,
  property: Property,
  values: readonly string[],
  indent: string,
  style: Style,
): string {
  const { predicate, isAsync } = property;
  const { semicolon, step } = style;
  const awaited = (code: string) =>
    isAsync && !ASSERTION.test(code) && !code.startsWith('await ') ? `await ${code}` : code;
  const check = (code: string, node?: SyntaxNode) => checkOf(source, code, node, style, awaited) + semicolon;
  const given = values.map((value, index) =>
    typed(value, style.isTyped && typeOf(source, property.arbitraries[index])),
  );
  const body = predicate.lastChild;
  if (!isFunction(predicate) || !body) return check(`${source.of(predicate)}(${given.join(', ')})`);

  const bindings = bindingsOf(source, predicate, values, given).map((binding) => binding + semicolon);
  const lines = (...rest: string[]) => [...bindings, ...rest].join(`\n${indent}`);
  if (body.name !== 'Block')
    return lines(check(source.changed(body, source.reindent(body, source.indentOf(body), indent)), body));

  const own = descendants(body, (each) => !isFunction(each));
  const returns = own.filter((each) => each.name === 'ReturnStatement' && partsOf(each).length > 1);
  const [first, last] = [body.firstChild?.nextSibling, body.lastChild?.prevSibling];
  if (!first || !last || first.name === '}') return lines();
  const statements = (at: string, more: readonly Change[] = []) => {
    const changes = [
      ...preconditions(source, own, style),
      ...more,
      ...source.reindent(body, source.indentOf(last), at),
    ];
    return source.changed({ from: first.from, to: last.to }, changes);
  };
  const [, result] = partsOf(returns[0]);
  if (!returns[0] || !result) return lines(statements(indent));
  if (returns[0].from === partsOf(body).at(-1)?.from) {
    const code = source.changed(result, source.reindent(result, source.indentOf(last), indent));
    return lines(statements(indent, [[returns[0], check(code, result)]]));
  }
  const name = /\bholds\b/.test(source.of(property.test)) ? 'holdsForInput' : 'holds';
  const opening = `const ${name} = ${predicate.firstChild?.name === 'async' ? 'async ' : ''}() => {`;
  return lines(opening, step + statements(indent + step), `}${semicolon}`, check(`${name}()`));
}

function bindingsOf(
  source: Source,
  predicate: SyntaxNode,
  values: readonly string[],
  given: readonly string[],
): string[] {
  const changes = descendants(predicate).filter(({ name }) => /^(?:Assignment|Postfix|Unary)Expression$/.test(name));
  const isChanged = (target: SyntaxNode) =>
    descendants(target).some((name) =>
      changes.some((each) => {
        const [left, right] = partsOf(each).map((part) => source.of(part));
        const changed = each.name !== 'UnaryExpression' ? left : /^(?:\+\+|--)$/.test(left ?? '') ? right : undefined;
        return changed === source.of(name) || (/^[[{]/.test(changed ?? '') && changed?.includes(source.of(name)));
      }),
    );
  return itemsOf(predicate.getChild('ParamList')).flatMap((parts, index) => {
    const isRest = parts[0]?.name === 'Spread';
    const target = parts[isRest ? 1 : 0];
    if (!target) return [];
    const stated = source.of(parts.find(({ name }) => name === 'TypeAnnotation')).replace(/^:\s*/, '');
    const fallback = parts.at(-2)?.name === 'Equals' && source.of(parts.at(-1));
    const plain = isRest ? `[${values.slice(index).join(', ')}]` : (values[index] ?? 'undefined');
    const value = plain === 'undefined' && fallback ? fallback : stated || isRest ? typed(plain, stated) : given[index];
    return `${isChanged(target) ? 'let' : 'const'} ${source.of(target)} = ${value ?? plain}`;
  });
}

function typed(value: string, type: string | false | undefined): string {
  return type && type !== 'Date' ? `${value} as ${type}` : value;
}

/** Outside a property, `fc.pre` throws. An input that the repaired code rules out is no failure. */
function preconditions(source: Source, nodes: readonly SyntaxNode[], { semicolon }: Style): Change[] {
  return nodes.flatMap((node): Change[] => {
    const call = node.name === 'ExpressionStatement' ? node.firstChild : undefined;
    if (call?.name !== 'CallExpression' || !/(?:^|^\w+\.)pre$/.test(calleeOf(source, call))) return [];
    const condition = argumentsOf(call)[0];
    const exit = `if (${negated(source.of(condition), condition)}) return${semicolon}`;
    return [[node, node.parent?.name === 'Block' ? exit : `{ ${exit} }`]];
  });
}

/** A predicate passes by giving `true` or nothing. */
function checkOf(
  source: Source,
  code: string,
  node: SyntaxNode | undefined,
  style: Style,
  awaited: (code: string) => string,
): string {
  if (ASSERTION.test(code))
    return /\.(?:resolves|rejects)\b/.test(code) && !code.startsWith('await') ? `await ${code}` : code;
  const isBoolean = node !== undefined && givesBoolean(source, node);
  const isSimple = !node || /^(?:Call|Member|Await|Parenthesized)Expression$/.test(node.name);
  const result = isBoolean ? code : awaited(isSimple ? code : `(${code})`);
  const passing = `[true, undefined]${style.isTyped ? ' as unknown[]' : ''}`;
  if (/\bexpect\(/.test(source.text) && !/\bchai\b/.test(source.text))
    return isBoolean ? `expect(${result}).toBe(true)` : `expect([true, undefined]).toContain(${result})`;
  const holds = isBoolean ? result : `${style.isTyped ? `(${passing})` : passing}.includes(${result})`;
  if (/^(?:import (?:\* as )?|const )assert (?:from |= require\()['"](?:node:)?assert\b/m.test(source.text))
    return `assert.ok(${holds})`;
  const failed = isBoolean ? negated(holds, node) : `!${holds}`;
  return `if (${failed}) throw new Error(${style.quote}The property does not hold for this input.${style.quote})`;
}

function givesBoolean(source: Source, node: SyntaxNode): boolean {
  const parts = partsOf(node);
  if (node.name === 'CallExpression') return GIVES_BOOLEAN.test(calleeOf(source, node));
  if (node.name === 'UnaryExpression') return source.of(parts[0]) === '!';
  const isJoined = node.name === 'ParenthesizedExpression' || /^(?:&&|\|\|)$/.test(source.of(parts[1]));
  if (isJoined) return parts.every((part) => part.name === 'LogicOp' || givesBoolean(source, part));
  return node.name === 'BooleanLiteral' || (node.name === 'BinaryExpression' && parts[1]?.name === 'CompareOp');
}

function negated(code: string, node: SyntaxNode | undefined): string {
  return /^(?:VariableName|(?:Call|Member|Parenthesized)Expression)$/.test(node?.name ?? '')
    ? `!${code}`
    : `!(${code})`;
}
