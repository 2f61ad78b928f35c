// The kept test is a copy of the property's test, in which the predicate runs once on the input.
import type { SyntaxNode } from '@lezer/common';
import { MisslogError } from '../project/errors';
import { argumentsOf, declarationOf, isFunction, type Property } from './fast-check-properties';
import { inlinePredicate, type Style } from './inline-predicate';
import { ancestors, type Change, descendants, type Source } from './source';

interface Copy {
  readonly source: Source;
  /** The statement that declares the property's test. */
  readonly statement: SyntaxNode;
  readonly property: Property;
  /** All the properties of that test. */
  readonly siblings: readonly Property[];
  readonly title: string;
  readonly values: readonly string[];
  readonly style: Style;
}

export function copyTest(copy: Copy): string {
  const { source, statement, property, siblings, title, values, style } = copy;
  const { node, test, isAsync, testFunction } = property;
  const inline = (indent: string) => inlinePredicate(source, property, values, indent, style);
  const block = (indent: string) => `{\n${indent}${style.step}${inline(indent + style.step)}\n${indent}}`;
  const [oldTitle, , ...timeout] = argumentsOf(test);
  if (testFunction) {
    const body = `${isAsync ? 'async ' : ''}() => ${block(source.indentOf(statement))}`;
    return `${testFunction}(${[title, body, ...timeout.map((each) => source.of(each))].join(', ')})${style.semicolon}`;
  }

  const [place, owner] = [placeOf(node), ancestors(node).find(isFunction)];
  if (!place || !owner || !oldTitle) throw new MisslogError('Its test does more with the property than assert it.');
  const others = siblings.flatMap((each) => (each === property ? [] : (placeOf(each.node) ?? [])));
  const changes: Change[] = others.filter(isStatement).map((each) => source.removal(each));
  if (!isStatement(place)) {
    const from = owner.getChild('Arrow')?.to ?? place.from;
    changes.push([{ from, to: place.to }, ` ${block(source.indentOf(owner))}`]);
  } else {
    const needsScope = place.parent?.name !== 'Block' || clashes(copy, owner, [place, ...others]);
    changes.push([place, (needsScope ? block : inline)(source.indentOf(place))]);
  }
  if (isAsync && owner.firstChild?.name !== 'async') changes.push([{ from: owner.from, to: owner.from }, 'async ']);
  const unused = unusedDeclarations(copy, [[oldTitle, ''], ...changes]);
  return source.changed(statement, [[oldTitle, title], ...changes, ...unused]);
}

/** The statement that asserts a property, or the body of an arrow function that does nothing else. */
function placeOf(call: SyntaxNode): SyntaxNode | undefined {
  const whole = call.parent?.name === 'AwaitExpression' ? call.parent : call;
  const { parent } = whole;
  if (parent?.name === 'ArrowFunction') return whole;
  return parent && isStatement(parent) ? parent : undefined;
}

function isStatement({ name }: SyntaxNode): boolean {
  return /^(?:Expression|Return)Statement$/.test(name);
}

/** Whether the predicate declares a name that the rest of its function uses too. */
function clashes({ source, property }: Copy, owner: SyntaxNode, replaced: readonly SyntaxNode[]): boolean {
  const namesIn = (nodes: readonly SyntaxNode[], kind: string) =>
    nodes.filter(({ name }) => name.startsWith(kind)).map((node) => source.of(node));
  const stays = (node: SyntaxNode) => ![property.predicate, ...replaced].some(({ from }) => from === node.from);
  const taken = new Set(namesIn(descendants(owner, stays), 'Variable'));
  return namesIn(descendants(property.predicate), 'VariableDefinition').some((name) => taken.has(name));
}

/** Takes out the properties and arbitraries that the test declared only for what is gone. */
function unusedDeclarations({ source, statement, siblings }: Copy, changes: readonly Change[]): Change[] {
  const all = [...changes];
  const used = [...siblings.map(({ node }) => node), ...siblings.flatMap(({ arbitraries }) => arbitraries)];
  const declarations = used.flatMap((node) => descendants(node)).flatMap((node) => declarationOf(source, node) ?? []);
  for (const { statement: own, value } of declarations.sort((a, b) => b.value.from - a.value.from)) {
    if (own.from < statement.from || own.to > statement.to || !/^fc\s*\./.test(source.of(value))) continue;
    const words = source.changed(statement, [...all, source.removal(own)]).split(/[^\w$]+/);
    if (!words.includes(source.of(own.getChild('VariableDefinition')))) all.push(source.removal(own));
  }
  return all.slice(changes.length);
}
