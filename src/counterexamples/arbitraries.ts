// What the code of an arbitrary tells about its values that their printed form does not.
import type { SyntaxNode } from '@lezer/common';
import { MisslogError } from '../project/errors';
import { argumentsOf, calleeOf, declarationOf } from './fast-check-properties';
import { descendants, partsOf, type Source } from './source';

/** They print a record of how they were used, which may look like a plain value. */
const LIVE = /^fc\.(?:context|gen|func|compareFunc|compareBooleanFunc|scheduler|schedulerFor|commands|infiniteStream)$/;
const PRINTS_ITSELF = /^(?:Date|Map|Set|Error|RegExp|Array|Boolean|Number|String|\w+\d+(?:Clamped)?Array)$/;

const TYPES: [RegExp, string][] = [
  [/^(?:integer|nat|float|double|maxSafe(?:Integer|Nat))$/, 'number'],
  [/^(?:\w*[sS]tring|stringMatching|lorem|uuid|ulid|json|emailAddress|domain|web[A-Z]\w+|ipV[46])$/, 'string'],
  [/^boolean$/, 'boolean'],
  [/^big(?:Int|Uint)N?$/, 'bigint'],
  [/^date$/, 'Date'],
];

/** Follows the names that the file declares. An imported arbitrary cannot be seen into. */
export function requirePlainValues(source: Source, arbitraries: readonly SyntaxNode[]): void {
  const pending = new Map(arbitraries.map((node) => [node.from, node]));
  for (const arbitrary of pending.values()) {
    for (const node of descendants(arbitrary, (each) => !isFilter(source, each))) {
      const declared = declarationOf(source, node)?.value;
      if (declared) pending.set(declared.from, declared);
      if (node.name === 'CallExpression' && LIVE.test(calleeOf(source, node)))
        throw new MisslogError(`What ${calleeOf(source, node)}() generates cannot be written down as a value.`);
      // An instance is printed like a plain object, which would lack its methods.
      const made = node.name === 'NewExpression' && isResult(node) ? source.of(partsOf(node)[1]) : undefined;
      if (made && !PRINTS_ITSELF.test(made))
        throw new MisslogError(
          `The input holds an instance of ${made}, which cannot be made again from what was printed.`,
        );
    }
  }
}

function isFilter(source: Source, { name, parent }: SyntaxNode): boolean {
  return name === 'ArgList' && parent !== null && calleeOf(source, parent).endsWith('.filter');
}

/** As opposed to `new Intl.NumberFormat().format(n)`. */
function isResult({ parent }: SyntaxNode): boolean {
  return parent?.name !== 'MemberExpression' && parent?.name !== 'ThrowStatement';
}

/** The TypeScript type of its values, where that can be told. Without it, `0` or `[]` would be typed too narrowly. */
export function typeOf(source: Source, node: SyntaxNode | undefined): string | undefined {
  if (node?.name === 'VariableName') return `ReturnType<typeof ${source.of(node)}.generate>['value']`;
  const all = (nodes: readonly (SyntaxNode | undefined)[], write: (types: string[]) => string) => {
    const types = nodes.flatMap((each) => typeOf(source, each) ?? []);
    return types.length === nodes.length ? write(types) : undefined;
  };
  if (node?.name === 'ObjectExpression') {
    const fields = partsOf(node).map(partsOf);
    const keys = fields.map(([key]) => source.of(key));
    return all(
      fields.map(([, value]) => value),
      (types) => `{ ${types.map((type, index) => `${keys[index]}: ${type}`).join('; ')} }`,
    );
  }
  if (node?.name !== 'CallExpression') return undefined;
  const [name = '', given] = [calleeOf(source, node).split('.').at(-1), argumentsOf(node)];
  if (name === 'filter') return typeOf(source, node.firstChild?.firstChild ?? undefined);
  if (/^(?:array|uniqueArray)$/.test(name))
    return all([given[0]], ([type = '']) => (type.includes('|') ? `(${type})[]` : `${type}[]`));
  if (name === 'tuple') return all(given, (types) => `[${types.join(', ')}]`);
  if (name === 'oneof') return all(given, (types) => types.join(' | '));
  if (name === 'dictionary') return all([given[1]], ([type]) => `Record<string, ${type}>`);
  if (name === 'option' && given.length === 1) return all(given, ([type]) => `${type} | null`);
  if (name === 'record' && given.length === 1 && given[0]?.name === 'ObjectExpression') return typeOf(source, given[0]);
  if (name === 'constantFrom' && given.every((each) => /^(?:String|Number)$/.test(each.name)))
    return given.map((each) => source.of(each)).join(' | ');
  return TYPES.find(([pattern]) => pattern.test(name))?.[1];
}
