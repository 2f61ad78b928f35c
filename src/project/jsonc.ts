import { createScanner, getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import { lineFinder } from './lines';

/** The parser calls itself for each level, and so does whatever walks its value. */
const MAX_DEPTH = 200;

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
  const lineAt = lineFinder(text);
  const errors: ParseError[] = [];
  // Spaces in place of the mark and of pasted non-breaking spaces keep every offset true.
  const plain = text.replace(/^[\uFEFF\u00A0 \t]+/gm, (indent) => ' '.repeat(indent.length));
  const tooDeepAt = offsetPastDepth(plain);
  if (tooDeepAt !== undefined) {
    const syntaxError = { line: lineAt(tooDeepAt), message: `This is nested more than ${MAX_DEPTH} levels deep.` };
    return { tree: undefined, value: undefined, syntaxError, lineOf: () => 1 };
  }
  const tree = parseTree(plain, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [error] = errors;
  const lineOf = (path: JsonPath): number => {
    const node = findNode(tree, path);
    if (node) return lineAt(node.parent?.type === 'property' ? node.parent.offset : node.offset);
    return path.length > 0 ? lineOf(path.slice(0, -1)) : 1;
  };
  if (!error) return { tree, value: tree && (getNodeValue(tree) as unknown), lineOf };
  const cause = printParseErrorCode(error.error).replace(/\B[A-Z]/g, ' $&');
  const syntaxError = { line: lineAt(error.offset), message: `This is not valid JSON: ${cause.toLowerCase()}.` };
  return { tree, value: undefined, syntaxError, lineOf };
}

function offsetPastDepth(text: string): number | undefined {
  const scanner = createScanner(text, true);
  const open: string[] = [];
  for (scanner.scan(); scanner.getTokenOffset() < text.length; scanner.scan()) {
    const first = text.charAt(scanner.getTokenOffset());
    if (first === '[' || first === '{') open.push(first === '[' ? ']' : '}');
    else if (first === open.at(-1)) open.pop();
    if (open.length > MAX_DEPTH) return scanner.getTokenOffset();
  }
  return undefined;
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
