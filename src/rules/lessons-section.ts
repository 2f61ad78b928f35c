// The section of a steering file that holds our rules, one to a bullet.
import type { SyntaxNode } from '@lezer/common';
import { parser } from '@lezer/markdown';
import { appendLines, lineEndOf, splitLines } from '../project/lines';

export const HEADING = '## Lessons from the miss log';
/** What a flow's or a step's scope holds comes mostly from feedback, and not from the log. */
export const SCOPE_HEADING = '## Learned from earlier runs';

/** How the files that Misslog names itself start. */
export const FILE_STEM = 'lessons';

/** What stands within a line is of no concern here, and is most of the work. */
const blockParser = parser.configure({ parseInline: [{ name: 'Skip', before: 'Escape', parse: (line) => line.end }] });

export interface Section {
  readonly heading: SyntaxNode;
  readonly blocks: readonly SyntaxNode[];
}

/** `fields` are the front matter that a new file gets. */
export function withBullet(text: string | null, rule: string, fields: readonly string[], heading = HEADING): string {
  if (!text?.trim()) {
    const frontMatter = fields.length > 0 ? ['---', ...fields, '---', ''] : [];
    return (text?.startsWith('\uFEFF') ? '\uFEFF' : '') + appendLines('', [...frontMatter, heading, '', `- ${rule}`]);
  }
  if (splitLines(text).some((line) => line.trim().replace(/^[-*+] +/, '') === rule)) return text;
  const blocks = blocksOf(text);
  const section = sectionIn(text, blocks);
  if (!section) {
    const closing = closingOf(text, blocks.at(-1));
    const isSpaced = closing.length === 0 && splitLines(text).at(-1)?.trim() === '';
    return appendLines(text, [...closing, ...(isSpaced ? [] : ['']), heading, '', `- ${rule}`]);
  }
  const list = section.blocks.find(({ name }) => name === 'BulletList');
  const end = endOfLine(text, (list ?? section.heading).to - 1);
  const lines = list ? [`${/\S/.exec(text.slice(list.from, list.to))?.[0] ?? '-'} ${rule}`] : ['', `- ${rule}`];
  // Prose straight under the heading would run on in the bullet.
  const gap = !list && /^[ \t]*\S/.test(text.slice(end)) ? lineEndOf(text) : '';
  return appendLines(text.slice(0, end), lines) + gap + text.slice(end);
}

export function sectionIn(text: string, blocks = blocksOf(text)): Section | undefined {
  const index = blocks.findLastIndex(({ from, to }) => isOurHeading(text.slice(from, to)));
  const [heading, rest] = [blocks[index], blocks.slice(index + 1)];
  const next = rest.findIndex(({ name }) => /Heading[12]$/.test(name));
  return heading && { heading, blocks: next < 0 ? rest : rest.slice(0, next) };
}

export function isOurHeading(line: string): boolean {
  return [HEADING, SCOPE_HEADING].includes(line.trim());
}

/** The offset after the line end that follows `offset`. */
export function endOfLine(text: string, offset: number): number {
  const from = text.startsWith('\r\n', offset - 1) ? offset - 1 : offset;
  return from + (/^[^\r\n]*(?:\r\n|\n|\r)?/.exec(text.slice(from))?.[0].length ?? 0);
}

function blocksOf(text: string): SyntaxNode[] {
  // The parser knows only \n, and no byte order mark. Every offset stays true.
  const plain = text.replace(/^\uFEFF|\r(?=\n)/g, ' ').replaceAll('\r', '\n');
  return blockParser.parse(plain).topNode.getChildren('Block');
}

/** A fence or a comment that is still open at the end of the file would swallow what is added. */
function closingOf(text: string, last: SyntaxNode | undefined): string[] {
  const [opening, closing] = last?.name === 'FencedCode' ? last.getChildren('CodeMark') : [];
  if (opening && !closing) return [text.slice(opening.from, opening.to)];
  return last?.name === 'CommentBlock' && !text.includes('-->', last.from) ? ['-->'] : [];
}
