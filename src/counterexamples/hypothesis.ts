// The kept test is a copy of the property's function, which sets the generated parameters itself.
import type { SyntaxNode } from '@lezer/common';
import { MisslogError } from '../project/errors';
import { type Counterexample, failedOne, type KeptTest, markOf } from './kept-test';
import { PythonScope } from './python-scope';
import { printedArguments, pythonValue } from './python-values';
import { ancestors, type Change, descendants, itemsOf, partsOf, type Source } from './source';

const GIVEN = /^@(?:\w+\.)*given\(/;
const OF_HYPOTHESIS = /^@(?:\w+\.)*(?:given|settings|example|seed|reproduce_failure)\(/;
/** These raise an error outside a property. */
const REPORTS = /^(?:hypothesis\.)?(?:note|event|target)$/;

export async function keepHypothesis(source: Source, failure: Counterexample): Promise<KeptTest> {
  const test = failure.test.replace(/\[.*/s, '');
  const { node, definition, given, names } = failedOne(source, propertiesIn(source), { ...failure, test });
  const parameters = itemsOf(definition.getChild('ParamList'));
  const generated = generatedBy(source, given, parameters);
  const printed = printedArguments(failure.input);
  const parameterNames = parameters.map(([name]) => source.of(name));
  const scope = new PythonScope(source, parameterNames, new Set(source.of(definition).split(/\W+/)));
  const assignments: string[] = [];
  for (const name of generated) {
    const text = printed.get(name);
    if (!parameterNames.includes(name)) throw new MisslogError(`It takes "${name}" through ** and not as a parameter.`);
    if (text === undefined) throw new MisslogError('The property has changed since it failed. Run the check again.');
    assignments.push(`${name} = ${await pythonValue(text, scope)}`);
  }

  const name = `${names.at(-1)}_counterexample_${markOf(assignments)}`;
  const siblings = partsOf(node.parent).map((each) => each.getChild('FunctionDefinition') ?? each);
  if (siblings.some((each) => source.of(each.getChild('VariableName')) === name)) return { name };

  const indent = source.indentOf(node);
  const decorators = node
    .getChildren('Decorator')
    .map((each) => source.of(each).trim())
    .filter((text) => !OF_HYPOTHESIS.test(text));
  const kept = parameters
    .filter(([first]) => !generated.includes(source.of(first)))
    .map((parts) => source.text.slice(parts[0]?.from, parts.at(-1)?.to));
  const result = definition.getChild('TypeDef') ? ' -> None' : '';
  const head = `${definition.getChild('async') ? 'async ' : ''}def ${name}(${kept.join(', ').replace(/(?:^|, )\*$/, '')})${result}:`;
  const { text: body, inner, end } = bodyOf(source, definition);
  const lines = [
    ...[...decorators, head].map((line) => indent + line),
    ...[...scope.imports, ...assignments, body].map((line) => inner + line),
  ];
  return { name, addition: { at: end, text: `\n\n${indent === '' ? '\n' : ''}${lines.join('\n')}` } };
}

function propertiesIn(source: Source) {
  return descendants(source.top).flatMap((node) => {
    const definition = node.name === 'DecoratedStatement' && node.getChild('FunctionDefinition');
    const given = definition && node.getChildren('Decorator').find((each) => GIVEN.test(source.of(each)));
    // One that is declared inside another function is not collected, and neither would its copy be.
    if (!given || ancestors(node).some(({ name }) => name === 'FunctionDefinition')) return [];
    const classes = ancestors(node).filter(({ name }) => name === 'ClassDefinition');
    const names = [...classes.reverse(), definition].map((each) => source.of(each.getChild('VariableName')));
    return [{ node, test: node, definition, given, names }];
  });
}

/** Strategies without a name fill the parameters from the right, and a lone `...` fills all of them. */
function generatedBy(source: Source, given: SyntaxNode, parameters: readonly SyntaxNode[][]): string[] {
  const strategies = itemsOf(given.getChild('ArgList'));
  const names = parameters.flatMap(([first]) => (first?.name === 'VariableName' ? source.of(first) : []));
  if (strategies.some(([first]) => /^\*\*?$/.test(source.of(first))))
    throw new MisslogError('Its strategies are unpacked with *, so the generated parameters are not known.');
  if (strategies[0]?.[1]?.name === 'AssignOp') return strategies.map(([name]) => source.of(name));
  if (strategies.length === 1 && strategies[0]?.[0]?.name === 'Ellipsis')
    return names.filter((name) => name !== 'self');
  return names.slice(-strategies.length);
}

/** The statements without the docstring, their indent, and where the function's last line ends. */
function bodyOf(source: Source, definition: SyntaxNode): { text: string; inner: string; end: number } {
  const body = definition.getChild('Body');
  const all = partsOf(body);
  const statements = all.filter((each, index) => index > 0 || each.firstChild?.name !== 'String');
  const [first, last] = [statements.find((each) => !isReport(source, each)), statements.at(-1)];
  if (!body || !first || !last) throw new MisslogError('Its function has no statements.');
  // A block's node also takes in the comments and empty lines after it.
  const leaf = descendants(last).findLast((each) => !each.firstChild && each.name !== 'Comment' && each.to > each.from);
  const closing =
    ancestors(leaf ?? last)
      .filter(({ name }) => name.endsWith('String'))
      .at(-1) ??
    leaf ??
    last;
  const lineEnd = source.text.indexOf('\n', closing.to);
  const end = lineEnd < 0 ? source.text.length : lineEnd;
  const changes = descendants(body, ({ name }) => name !== 'FunctionDefinition').flatMap((each) =>
    withoutHypothesis(source, each),
  );
  const isOnOwnLine = source.indentOf(first) !== source.indentOf(definition);
  const inner = isOnOwnLine ? source.indentOf(first) : `${source.indentOf(definition)}    `;
  return { text: source.changed({ from: first.from, to: end }, changes), inner, end };
}

function calleeOf(source: Source, statement: SyntaxNode): string {
  return statement.name === 'ExpressionStatement' ? source.of(statement.getChild('CallExpression')?.firstChild) : '';
}

function isReport(source: Source, statement: SyntaxNode): boolean {
  const callee = calleeOf(source, statement);
  if (!REPORTS.test(callee)) return false;
  const imported = source.text.match(/^from hypothesis import (?:\([^)]*|.*)/gm) ?? [];
  return callee.includes('.') || imported.join(' ').split(/\W+/).includes(callee);
}

/** An input that the repaired code rules out is no failure. */
function withoutHypothesis(source: Source, statement: SyntaxNode): Change[] {
  const callee = calleeOf(source, statement);
  if (isReport(source, statement)) {
    const isBlockEmptied = partsOf(statement.parent).every((each) => isReport(source, each));
    return [isBlockEmptied ? [statement, 'pass'] : source.removal(statement)];
  }
  if (/^(?:hypothesis\.)?reject$/.test(callee)) return [[statement, 'return']];
  if (!/^(?:hypothesis\.)?assume$/.test(callee)) return [];
  const given = statement.firstChild?.getChild('ArgList');
  const [condition] = partsOf(given);
  const isBare = /^(?:VariableName|(?:Call|Member)Expression)$/.test(condition?.name ?? '');
  const indent = source.indentOf(statement);
  const test = isBare ? source.of(condition) : source.of(given);
  return [[statement, `if not ${test}:\n${indent}${indent.includes('\t') ? '\t' : '    '}return`]];
}
