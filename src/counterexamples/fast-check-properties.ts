// Finds the properties of a JavaScript or TypeScript file, and the tests that they stand in.
import type { SyntaxNode } from '@lezer/common';
import { ancestors, descendants, partsOf, type Source } from './source';

const BUILDS = /(?:^|\.)(?:property|asyncProperty)$/;
const ASSERTS = /(?:^|\.)(?:fc_?)?assert$/i;
const SHORTHAND = /^(\w+(?:\.\w+)*)\.prop$/;
const TITLES = /^(?:String|TemplateString)$/;

export interface Property {
  /** The call that runs it: `fc.assert(…)`, or the whole of `test.prop(…)(…)`. */
  readonly node: SyntaxNode;
  readonly test: SyntaxNode;
  /** The titles of its suites, and then its own. */
  readonly names: readonly string[];
  readonly arbitraries: readonly SyntaxNode[];
  readonly predicate: SyntaxNode;
  readonly isAsync: boolean;
  /** What stands before `.prop`. */
  readonly testFunction?: string;
  /** It has a `beforeEach` or an `afterEach` of its own. */
  readonly hasHooks?: boolean;
}

export function propertiesIn(source: Source): Property[] {
  return descendants(source.top)
    .filter(({ name }) => name === 'CallExpression')
    .flatMap((call) => shorthandAt(source, call) ?? assertedAt(source, call) ?? []);
}

function shorthandAt(source: Source, node: SyntaxNode): Property | undefined {
  const head = node.firstChild;
  const testFunction = head?.name === 'CallExpression' ? SHORTHAND.exec(calleeOf(source, head))?.[1] : undefined;
  const [[given], [, predicate]] = [argumentsOf(head), argumentsOf(node)];
  if (!testFunction || !given || !predicate) return undefined;
  const arbitraries = given.name === 'ArrayExpression' ? partsOf(given) : [given];
  // It awaits whatever the predicate gives.
  const isAsync = !isFunction(predicate) || predicate.firstChild?.name === 'async';
  return { node, test: node, names: titlesAround(source, node), arbitraries, predicate, isAsync, testFunction };
}

function assertedAt(source: Source, node: SyntaxNode): Property | undefined {
  if (!ASSERTS.test(calleeOf(source, node))) return undefined;
  const [given] = argumentsOf(node);
  const built = given && (declarationOf(source, given)?.value ?? given);
  const isBuilder = (each: SyntaxNode) => each.name === 'CallExpression' && BUILDS.test(calleeOf(source, each));
  const builder = built && descendants(built, (each) => !isFunction(each)).find(isBuilder);
  const test = ancestors(node).find((each) => isTitled(each));
  const predicate = argumentsOf(builder).at(-1);
  if (!builder || !test || !predicate) return undefined;
  return {
    node,
    test,
    names: titlesAround(source, test),
    arbitraries: argumentsOf(builder).slice(0, -1),
    predicate,
    isAsync: calleeOf(source, builder).endsWith('asyncProperty'),
    hasHooks: builder.to !== built.to,
  };
}

/** The nearest `const name = value` that a name refers to. */
export function declarationOf(
  source: Source,
  name: SyntaxNode,
): { statement: SyntaxNode; value: SyntaxNode } | undefined {
  if (name.name !== 'VariableName') return undefined;
  for (const scope of ancestors(name)) {
    const exported = scope.getChildren('ExportDeclaration').flatMap((each) => each.getChildren('Statement'));
    for (const statement of [...scope.getChildren('Statement'), ...exported]) {
      if (!/^(?:Variable|Function)Declaration$/.test(statement.name)) continue;
      const value = statement.name === 'FunctionDeclaration' ? statement : statement.getChild('Equals')?.nextSibling;
      if (value && source.of(statement.getChild('VariableDefinition')) === source.of(name)) return { statement, value };
    }
  }
  return undefined;
}

export function isFunction({ name }: SyntaxNode): boolean {
  return /^(?:ArrowFunction|Function(?:Expression|Declaration)|MethodDeclaration)$/.test(name);
}

export function argumentsOf(call: SyntaxNode | null | undefined): SyntaxNode[] {
  return partsOf(call?.getChild('ArgList'));
}

export function calleeOf(source: Source, call: SyntaxNode): string {
  const callee = call.firstChild;
  const name = callee?.name === 'InstantiationExpression' ? callee.firstChild : callee;
  // Of a chain of calls only the last name matters, and its whole text would cost its length at every link.
  const isChained = name?.firstChild?.name === 'CallExpression';
  return isChained ? `().${source.of(name.getChild('PropertyName'))}` : source.of(name).replace(/\s+/g, '');
}

/** A call with a title and a function, as tests and suites are declared in every runner. */
function isTitled(node: SyntaxNode): boolean {
  const [title, ...rest] = node.name === 'CallExpression' ? argumentsOf(node) : [];
  return TITLES.test(title?.name ?? '') && rest.some(isFunction);
}

function titlesAround(source: Source, test: SyntaxNode): string[] {
  const escapes: Record<string, string> = { n: '\n', t: '\t' };
  return [test, ...ancestors(test).filter(isTitled)].reverse().map((call) =>
    source
      .of(argumentsOf(call)[0])
      .slice(1, -1)
      .replace(/\\(.)/g, (_all, letter: string) => escapes[letter] ?? letter),
  );
}
