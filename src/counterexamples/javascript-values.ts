// Turns what fast-check printed back into code. Only the forms in which it prints plain values get through.
import type { SyntaxNode } from '@lezer/common';
import { parseJson } from '../project/json';
import { descendants, isBroken, itemsOf, notCode, partsOf, Source } from './source';

const CONSTANT = /^(?:undefined|NaN|Number\.(?:NaN|(?:POSITIVE|NEGATIVE)_INFINITY))$/;
const CONSTRUCTED = /^(?:Date|Map|Set|Error|Boolean|Number|String)$/;
const CALLED =
  /^(?:Array|Symbol(?:\.for)?|Promise\.resolve|(?:Buffer|(?:Big)?(?:Int|Uint|Float)\d+(?:Clamped)?Array)\.from)$/;
/** A sparse array, or an object without a prototype as fast-check 3 prints it. */
const FILLED = /^(?:Object\.assign\((?:Array\(\d+\)|Object\.create\(null\)),|Object\.create\(null\)$)/;
/** What an editor would hide, reorder or change on saving. */
const UNSEEN = /[\p{C}\p{M}\p{Zl}\p{Zp}]|[^\P{Zs} ]/gu;

/** The code of each argument. */
export async function javascriptValues(printed: string, quote: string): Promise<string[]> {
  const source = await Source.parse('input.js', printed);
  const [statement, another] = partsOf(source.top);
  const list = statement?.firstChild;
  const refuse = (): never => {
    throw notCode(printed);
  };
  if (list?.name !== 'ArrayExpression' || another || source.of(list) !== printed.trim()) return refuse();
  // A comment stands for what could not be printed.
  if (isBroken(list) || descendants(list).some(({ name }) => name.endsWith('Comment'))) return refuse();

  const one = ([node, more]: readonly SyntaxNode[]) => (node && !more ? codeOf(node) : refuse());
  const codeOf = (node: SyntaxNode): string => {
    const [text, parts] = [source.of(node), partsOf(node)];
    switch (node.name) {
      case 'Number':
      case 'BooleanLiteral':
      case 'null':
        return text;
      case 'VariableName':
      case 'MemberExpression':
        return CONSTANT.test(text) ? text : refuse();
      case 'UnaryExpression':
        return /^-[\d.]/.test(text) && parts[1]?.name === 'Number' ? text : refuse();
      case 'String':
        return typeof parseJson(text) === 'string' ? stringOf(parseJson(text) as string, quote) : refuse();
      case 'ArrayExpression': {
        const items = itemsOf(node).map((item) => (item.length > 0 ? one(item) : ''));
        // A hole at the end needs a comma of its own.
        return `[${items.join(', ')}${items.at(-1) === '' ? ',' : ''}]`;
      }
      case 'ObjectExpression':
        return parts.length > 0 ? `{ ${parts.map(propertyOf).join(', ')} }` : '{}';
      case 'NewExpression':
        return CONSTRUCTED.test(source.of(parts[1])) ? `new ${source.of(parts[1])}${argumentsOf(node)}` : refuse();
      case 'CallExpression': {
        const callee = source.of(parts[0]);
        const isPlain = CALLED.test(callee) || (/^Object\.(?:assign|create)$/.test(callee) && FILLED.test(text));
        return isPlain ? callee + argumentsOf(node) : refuse();
      }
      default:
        return refuse();
    }
  };
  const argumentsOf = (call: SyntaxNode) => `(${itemsOf(call.getChild('ArgList')).map(one).join(', ')})`;
  const propertyOf = (property: SyntaxNode): string => {
    const [key, ...value] = partsOf(property);
    if (!key) return refuse();
    if (property.firstChild?.name === '[') return `[${codeOf(key)}]: ${one(value)}`;
    if (source.of(property) === '__proto__:null') return '__proto__: null';
    const name = /^"(?!__proto__")([a-z_$][\w$]*)"$/i.exec(source.of(key))?.[1];
    return `${name ?? codeOf(key)}: ${one(value)}`;
  };
  return itemsOf(list).map(one);
}

function stringOf(value: string, quote: string): string {
  const escaped = JSON.stringify(value)
    .slice(1, -1)
    .replace(/\\.|'/g, (each) => (quote === "'" ? ({ '\\"': '"', "'": "\\'" }[each] ?? each) : each))
    .replace(UNSEEN, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`);
  return quote + escaped + quote;
}
