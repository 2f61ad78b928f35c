// A script that looks whether a file is there, as in `[ -f x ] || echo > x`, runs only one of its branches.
import type { AndOr, If, SyntaxNode, Word } from 'unbash';

export interface FileTest {
  readonly file: string;
  readonly asksFor: 'file' | 'folder' | 'either';
}

/** The branches of one test share its object, so that it is answered once. */
export interface Condition {
  readonly test: FileTest;
  readonly holds: boolean;
}

type Branch = readonly [node: SyntaxNode, conditions: readonly Condition[]];
type Resolve = (word: Word) => string | undefined;

const ASKS_FOR = new Map<string | undefined, FileTest['asksFor']>([
  ['-f', 'file'],
  ['-d', 'folder'],
  ['-e', 'either'],
]);

/** Each part with what must hold for it to run. A test is read only once the parts before it have been followed. */
export function branchesIn(node: AndOr | If, resolve: Resolve): Iterable<Branch> {
  return node.type === 'If' ? armsOf(node, resolve) : linksOf(node, resolve);
}

function* armsOf(node: If, resolve: Resolve): Iterable<Branch> {
  let unmet: Condition[] = [];
  for (const { clause, then } of [node, ...node.elif]) {
    yield [clause, unmet];
    const met = conditionsOf(clause.commands.at(-1)?.command, resolve);
    yield [then, [...unmet, ...met]];
    unmet = [...unmet, ...met.map(opposite)];
  }
  if (node.else) yield [node.else, unmet];
}

/** Beside a test, any other command is taken to succeed. */
function* linksOf({ commands, operators }: AndOr, resolve: Resolve): Iterable<Branch> {
  let [toSucceed, toFail]: [Condition[], Condition[]] = [[], []];
  for (const [index, link] of commands.entries()) {
    const isFallback = operators[index - 1] === '||';
    yield [link, isFallback ? toFail : toSucceed];
    const met = conditionsOf(link, resolve);
    if (isFallback) [toSucceed, toFail] = [[], [...toFail, ...met.map(opposite)]];
    else if (met.length > 0)
      [toSucceed, toFail] = [[...toSucceed, ...met], toSucceed.length > 0 ? [] : met.map(opposite)];
  }
}

const opposite = ({ test, holds }: Condition): Condition => ({ test, holds: !holds });

/** One for a plain test of one file, and none for anything else. */
function conditionsOf(node: SyntaxNode | undefined, resolve: Resolve): Condition[] {
  const asking = (flag: string | undefined, operand: Word | undefined): Condition[] => {
    const asksFor = ASKS_FOR.get(flag);
    const file = asksFor && operand && resolve(operand);
    return file ? [{ test: { file, asksFor }, holds: true }] : [];
  };
  const negated = (count: number, found: Condition[]) => (count % 2 === 1 ? found.map(opposite) : found);
  switch (node?.type) {
    case 'Pipeline': {
      const negations = node.prefixes.filter(({ type }) => type === 'Negation').length;
      return node.commands.length === 1 ? negated(negations, conditionsOf(node.commands[0], resolve)) : [];
    }
    case 'TestCommand':
      return conditionsOf(node.expression, resolve);
    case 'TestNot':
      return negated(node.negations.length, conditionsOf(node.operand, resolve));
    case 'TestUnary':
      return asking(node.operator, node.operand);
    case 'Command': {
      const name = node.name?.value;
      if (name !== '[' && name !== 'test') return [];
      const words = node.args.filter((arg) => arg.type === 'Word').slice(0, name === '[' ? -1 : undefined);
      const negations = Number(words[0]?.value === '!');
      return words.length === negations + 2 ? negated(negations, asking(words.at(-2)?.value, words.at(-1))) : [];
    }
    default:
      return [];
  }
}
