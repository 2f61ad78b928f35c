import type { SyntaxNode } from '@lezer/common';
import { MisslogError } from '../project/errors';
import { oneLine } from '../project/wording';
import { childrenOf } from '../syntax/children';
import { type Language, parseSource } from '../syntax/parse';

const PUNCTUATION = /^(?:[()[\]{},;:]|\w*Comment)$/;
const SPANS_LINES = /^(?:TemplateString|String|FormatString)$/;

/** Puts other text in a node's place, or in a range's. */
export type Change = readonly [place: { readonly from: number; readonly to: number }, text: string];

/** Code with its syntax tree. */
export class Source {
  private lineStarts?: number[];

  private constructor(
    readonly text: string,
    readonly top: SyntaxNode,
  ) {}

  static async parse(path: string, text: string, language?: Language): Promise<Source> {
    const tree = await parseSource(path, text, language);
    if (!tree) throw new MisslogError(`${path} is neither JavaScript, TypeScript nor Python.`);
    return new Source(text, tree.topNode);
  }

  of(node: Change[0] | null | undefined): string {
    return node ? this.text.slice(node.from, node.to) : '';
  }

  /** The white space that opens the line on which a node starts. */
  indentOf({ from }: Change[0]): string {
    return /^[ \t]*/.exec(this.text.slice(this.text.lastIndexOf('\n', from - 1) + 1, from))?.[0] ?? '';
  }

  /** A node's text with some of its parts changed. A change inside another is dropped. */
  changed(node: Change[0], changes: readonly Change[]): string {
    let [text, done] = ['', node.from];
    for (const [{ from, to }, instead] of changes.toSorted(([a], [b]) => a.from - b.from)) {
      if (from < done || to > node.to) continue;
      text += this.text.slice(done, from) + instead;
      done = to;
    }
    return text + this.text.slice(done, node.to);
  }

  /** Moves the later lines of a node from one indent to another. Those inside a string are part of its value. */
  reindent(node: SyntaxNode, from: string, to: string): Change[] {
    const strings = descendants(node).filter(({ name }) => SPANS_LINES.test(name));
    return [...this.of(node).matchAll(/\n(?=[ \t]*\S)/g)]
      .map(({ index }) => node.from + index + 1)
      .filter((at) => this.text.startsWith(from, at) && !strings.some((each) => each.from < at && at < each.to))
      .map((at) => [{ from: at, to: at + from.length }, to]);
  }

  /** Takes a statement out, with the line break before it. */
  removal(node: SyntaxNode): Change {
    const opening = node.from - this.indentOf(node).length - 1;
    return [{ from: this.text[opening] === '\n' ? opening : node.from, to: node.to }, ''];
  }

  holdsLine(node: SyntaxNode, line: number): boolean {
    this.lineStarts ??= [0, ...Array.from(this.text.matchAll(/\n/g), ({ index }) => index + 1)];
    return (this.lineStarts[line - 1] ?? Infinity) <= node.to && node.from < (this.lineStarts[line] ?? Infinity);
  }
}

/** The children that are not brackets, separators or comments. */
export function partsOf(node: SyntaxNode | null | undefined): SyntaxNode[] {
  return childrenOf(node).filter(({ name }) => !PUNCTUATION.test(name));
}

/** The parts between each two commas of a list. */
export function itemsOf(node: SyntaxNode | null | undefined): SyntaxNode[][] {
  const items: SyntaxNode[][] = [[]];
  for (const child of childrenOf(node)) {
    if (child.name === ',') items.push([]);
    else if (!PUNCTUATION.test(child.name)) items.at(-1)?.push(child);
  }
  return items.at(-1)?.length === 0 ? items.slice(0, -1) : items;
}

/** The node itself comes first. `enters` decides on the nodes below it. */
export function descendants(node: SyntaxNode, enters: (node: SyntaxNode) => boolean = () => true): SyntaxNode[] {
  const found = [node];
  const visit = (parent: SyntaxNode) => {
    for (const child of childrenOf(parent)) {
      found.push(child);
      if (enters(child)) visit(child);
    }
  };
  visit(node);
  return found;
}

/** Innermost first. */
export function ancestors(node: SyntaxNode): SyntaxNode[] {
  return node.parent ? [node.parent, ...ancestors(node.parent)] : [];
}

export function isBroken(node: SyntaxNode): boolean {
  return descendants(node).some(({ type }) => type.isError);
}

export function notCode(printed: string): MisslogError {
  return new MisslogError(`The input was printed as ${oneLine(printed, 120)}, which cannot be turned back into code.`);
}
