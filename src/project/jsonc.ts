import { getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import { lineAt } from './lines';

export type JsonPath = readonly (string | number)[];

export interface JsonDocument {
  readonly tree: Node | undefined;
  /** Undefined where the text is empty or has a syntax error. */
  readonly value: unknown;
  readonly syntaxError?: { readonly line: number; readonly message: string };
  /** The line of a path, or of its nearest parent that exists. */
  readonly lineOf: (path: JsonPath) => number;
}

/** Reads JSON as people write it: with comments, trailing commas and a byte order mark. */
export function parseJsonc(text: string): JsonDocument {
  const errors: ParseError[] = [];
  // Spaces in place of the mark and of pasted non-breaking spaces keep every offset true.
  const plain = text.replace(/^[\uFEFF\u00A0 \t]+/gm, (indent) => ' '.repeat(indent.length));
  const tree = parseTree(plain, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [error] = errors;
  const lineOf = (path: JsonPath): number => {
    const node = findNode(tree, path);
    if (node) return lineAt(text, node.parent?.type === 'property' ? node.parent.offset : node.offset);
    return path.length > 0 ? lineOf(path.slice(0, -1)) : 1;
  };
  if (!error) return { tree, value: tree && (getNodeValue(tree) as unknown), lineOf };
  const cause = printParseErrorCode(error.error).replace(/\B[A-Z]/g, ' $&');
  const syntaxError = { line: lineAt(text, error.offset), message: `This is not valid JSON: ${cause.toLowerCase()}.` };
  return { tree, value: undefined, syntaxError, lineOf };
}

/** Of two members with one key the last counts, as in the parsed value. jsonc-parser's own look-up takes the first. */
export function findNode(tree: Node | undefined, path: JsonPath): Node | undefined {
  return path.reduce((node: Node | undefined, key) => {
    if (typeof key === 'number') return node?.type === 'array' ? node.children?.[key] : undefined;
    const members = node?.type === 'object' ? node.children : undefined;
    return members?.findLast(({ children }) => children?.[0]?.value === key)?.children?.[1];
  }, tree);
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
