// Turns what Hypothesis printed back into code. Only literals, and the constructors of known values, get through.
import type { SyntaxNode } from '@lezer/common';
import { isBroken, itemsOf, notCode, partsOf, Source } from './source';

const BUILT_IN = /^(?:set|frozenset|bytearray|complex|float|range|slice)$/;
/** Printed with their module. */
const QUALIFIED =
  /^(?:datetime\.(?:date|time|datetime|timedelta|timezone(?:\.utc)?)|zoneinfo\.ZoneInfo|math\.(?:inf|nan)|struct\.(?:un)?pack)$/;
const MODULES = new Map(
  Object.entries({
    decimal: 'Decimal',
    fractions: 'Fraction',
    uuid: 'UUID',
    collections: 'OrderedDict deque Counter',
    ipaddress: 'IPv4Address IPv6Address IPv4Network IPv6Network',
    pathlib: 'PurePosixPath PosixPath',
  }).flatMap(([module, names]) => names.split(' ').map((name) => [name, module] as const)),
);

export interface Scope {
  /** The name under which the test can use a module of the standard library, or a class from one. */
  standard(module: string, name?: string): string;
  /** Whether the test's file declares a class of this name, or imports one that is not the standard library's. */
  isOwnClass(name: string): boolean;
}

/** The text of each argument by its name. An argument starts a line, and its further lines are indented. */
export function printedArguments(input: string): Map<string, string> {
  const printed = input.replace(/^#.*\n/gm, '').split(/\n(?=[\p{L}_][\p{L}\d_]*=)/u);
  return new Map(printed.map((text) => [text.slice(0, text.indexOf('=')), text.slice(text.indexOf('=') + 1)]));
}

export async function pythonValue(printed: string, scope: Scope): Promise<string> {
  const source = await Source.parse('input.py', `[${printed}\n]`);
  const refuse = (): never => {
    throw notCode(printed.replace(/,(?: +#.*)?$/, ''));
  };
  const [statement, another] = partsOf(source.top);
  const list = statement?.firstChild;
  if (list?.name !== 'ArrayExpression' || another || list.nextSibling || isBroken(source.top)) return refuse();

  const one = ([node, more]: readonly SyntaxNode[]) => (node && !more ? codeOf(node) : refuse());
  const all = (node: SyntaxNode) => itemsOf(node).map(one);
  const nameOf = (text: string): string => {
    const [first = '', ...rest] = text.split('.');
    const module = MODULES.get(text);
    if (QUALIFIED.test(text)) return [scope.standard(first), ...rest].join('.');
    if (scope.isOwnClass(first) && rest.every((part) => /^[A-Z]\w*$/.test(part))) return text;
    return module ? scope.standard(module, text) : refuse();
  };
  const codeOf = (node: SyntaxNode): string => {
    const [text, parts] = [source.of(node), partsOf(node)];
    switch (node.name) {
      case 'Number':
      case 'String':
      case 'Boolean':
      case 'None':
        return text.includes('\n') ? refuse() : text;
      case 'VariableName':
        return /^(?:inf|nan)$/.test(text) ? `float('${text}')` : nameOf(text);
      case 'UnaryExpression':
        return text.startsWith('-') ? `-${one(parts.slice(1))}` : refuse();
      case 'ParenthesizedExpression': {
        // Read as a sum, "(-0+1j)" would lose the sign of its zero.
        return /^\([-+\d.einfa]+j\)$/.test(text) ? `complex('${text.slice(1, -1)}')` : refuse();
      }
      case 'ArrayExpression':
        return `[${all(node).join(', ')}]`;
      case 'SetExpression':
        return `{${all(node).join(', ')}}`;
      case 'TupleExpression':
        return `(${all(node).join(', ')}${parts.length === 1 ? ',' : ''})`;
      case 'DictionaryExpression':
        return `{${itemsOf(node)
          .map((pair) => `${one(pair.slice(0, 1))}: ${one(pair.slice(1))}`)
          .join(', ')}}`;
      case 'MemberExpression':
        // An unusual NaN is printed as its bytes, unpacked.
        return /^struct\.unpack\(.*\)\[0\]$/s.test(text) ? `${one(parts.slice(0, -1))}[0]` : nameOf(text);
      case 'CallExpression': {
        const callee = source.of(parts[0]);
        const given = itemsOf(parts[1]).map((item) =>
          item[1]?.name === 'AssignOp' && source.of(item[1]) === '='
            ? `${source.of(item[0])}=${one(item.slice(2))}`
            : one(item),
        );
        return `${BUILT_IN.test(callee) ? callee : nameOf(callee)}(${given.join(', ')})`;
      }
      default:
        return refuse();
    }
  };
  const [value, second] = all(list);
  return value !== undefined && second === undefined ? value : refuse();
}
