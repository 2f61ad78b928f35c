// Adds one line to the list under a heading, in steering and in skills alike.
import type { SyntaxNode } from '@lezer/common';
import { parser } from '@lezer/markdown';
import { appendLines, lineEndOf, splitLines } from '../project/lines';

/** What stands within a line is of no concern here, and is most of the work. */
const blockParser = parser.configure({ parseInline: [{ name: 'Skip', before: 'Escape', parse: (line) => line.end }] });

/** Its comments and its longer texts can look like headings. */
export const FRONT_MATTER = /^\uFEFF?---[ \t]*[\r\n]+(?:#.*[\r\n]+)*["']?[\w-]+["']? *:[^]*?[\r\n]---[ \t]*(?![^\r\n])/;

export interface ListPlace {
  /** Written where the file has no such heading. */
  readonly heading: string;
  readonly isHeading: (line: string) => boolean;
  /** A first bullet goes below what the section says, and not straight under its heading. */
  readonly followsProse?: boolean;
}

/** `line` is one line of Markdown. A text that has it already stays as it is. */
export function withListItem(text: string, line: string, place: ListPlace): string {
  if (splitLines(text).some((each) => each.trim().replace(/^(?:[-*+]|\d+[.)]) +/, '') === line)) return text;
  const blocks = blocksOf(text);
  const start = blocks.findLastIndex((block) => isHeading(block) && place.isHeading(text.slice(block.from, block.to)));
  const [heading, rest] = [blocks[start], blocks.slice(start + 1)];
  if (!heading) {
    const closing = closingOf(text, blocks.at(-1));
    const isSpaced = closing.length === 0 && splitLines(text).at(-1)?.trim() === '';
    return appendLines(text, [...closing, ...(isSpaced ? [] : ['']), place.heading, '', `- ${line}`]);
  }
  const next = rest.findIndex(isHeading);
  const section = next < 0 ? rest : rest.slice(0, next);
  const list = section.find(({ name }) => name.endsWith('List'));
  const prose = place.followsProse ? section.findLast(({ name }) => name === 'Paragraph') : undefined;
  const end = endOfLine(text, (list ?? prose ?? heading).to - 1);
  const mark = list?.getChildren('ListItem').at(-1)?.getChild('ListMark');
  const bullet = mark && text.slice(mark.from, mark.to).replace(/\d+/, (number) => String(Number(number) + 1));
  // What follows with no blank line would run on in the bullet.
  const gap = !list && /^[ \t]*\S/.test(text.slice(end)) ? lineEndOf(text) : '';
  return appendLines(text.slice(0, end), bullet ? [`${bullet} ${line}`] : ['', `- ${line}`]) + gap + text.slice(end);
}

/** The offset after the line end that follows `offset`. */
export function endOfLine(text: string, offset: number): number {
  const from = text.startsWith('\r\n', offset - 1) ? offset - 1 : offset;
  return from + (/^[^\r\n]*(?:\r\n|\n|\r)?/.exec(text.slice(from))?.[0].length ?? 0);
}

export function blocksOf(text: string): SyntaxNode[] {
  // The parser knows only \n, and no byte order mark. Every offset stays true.
  const plain = text
    .replace(FRONT_MATTER, (fields) => '\n'.repeat(fields.length))
    .replace(/^\uFEFF|\r(?=\n)/g, ' ')
    .replaceAll('\r', '\n');
  return blockParser.parse(plain).topNode.getChildren('Block');
}

function isHeading({ name }: SyntaxNode): boolean {
  return name.includes('Heading');
}

/** A fence or a comment that is still open at the end of the file would swallow what is added. */
function closingOf(text: string, last: SyntaxNode | undefined): string[] {
  const [opening, closing] = last?.name === 'FencedCode' ? last.getChildren('CodeMark') : [];
  if (opening && !closing) return [text.slice(opening.from, opening.to)];
  return last?.name === 'CommentBlock' && !text.includes('-->', last.from) ? ['-->'] : [];
}
