import type { SyntaxNode } from '@lezer/common';
import { parser, Strikethrough, Table, TaskList } from '@lezer/markdown';

/** A paragraph, a heading or a table's cell, with what stands over it. */
export interface Passage {
  readonly start: number;
  /** As long as the source, with `HIDDEN` for each character of markup. */
  readonly prose: string;
  /** By level. A level that is left out is empty. */
  readonly headings: readonly string[];
  /** The lines that open its lists, outermost first, or its column's header and the row's first cell. */
  readonly leadIns: readonly string[];
  /** What is listed beneath it, or stands to its right. */
  readonly beneath: readonly string[];
}

const HIDDEN = '\0';

/** Each item of a list reads its lead-in again, and only the end of a long one leads in. */
const LONGEST_LEAD_IN = 300;

const markdownParser = parser.configure([Table, TaskList, Strikethrough]);
const FRONT_MATTER =
  /^(?:\s|<!--(?:(?!-->)[^])*-->)*---[ \t]*\n\s*(?:#.*\n\s*)*["']?[\w-]+["']? *:[^]*?\n *---[ \t]*$/my;
const MARKUP = /^(?:(?:Emphasis|Header|Quote|Link)Mark|TaskMarker|LinkTitle|LinkLabel|Comment|Strikethrough|Image)$/;
/** Steering is often wrapped in tags such as `<rules>`, and Markdown would leave all that they hold unread. */
const TAG_LINE = /^[ \t]*<\/?(?!(?:pre|code|script|style)\b)[a-z][\w-]*(?: [^<>\n]*)?>[ \t]*$/gim;
const EXAMPLE = /^[ \t]*<([\w-]*example[\w-]*)\b[^]*?<\/\1>/gim;

/** An unquoted glob, or `__init__.py`. */
const ONLY_LOOKS_STRESSED = /^\*+(?:\/|\.\w+\b)(?!\w*\*)|^\S*\/\*|^__\w+__\.py/;

/** The parser takes quadratic time over these. */
const WIDE_GAP = /(?<=\S) {1000,}(?=\S)/g;

/** Text pasted from a web page has a no-break space after its bullets, which Markdown does not take for a space. */
const PASTED_MARKER = /^([ \t]*(?:[-*+]|\d+[.)]|#+))\u00A0/gm;

const blank = (text: string) => text.replace(/[^\n]/g, ' ');

export function passagesIn(markdown: string): Passage[] {
  const lines = markdown.replace(/^\uFEFF/, '\n').replace(/\r\n?/g, (end) => '\n'.padStart(end.length));
  const skipped = new RegExp(FRONT_MATTER).exec(lines)?.[0] ?? '';
  const source = (blank(skipped) + lines.slice(skipped.length))
    .replace(PASTED_MARKER, '$1 ')
    .replace(EXAMPLE, blank)
    .replace(TAG_LINE, blank)
    .replace(WIDE_GAP, (gap) => ` ${HIDDEN.repeat(gap.length - 2)} `);
  const passages: Passage[] = [];
  const headings: string[] = [];
  const plain = (node: SyntaxNode) => visible(proseOf(source, node)).slice(-LONGEST_LEAD_IN);
  const add = (node: SyntaxNode, leadIns: readonly string[], beneath: string[] = []) =>
    passages.push({
      start: node.from,
      prose: proseOf(source, node),
      headings: Array.from(headings, (heading?: string) => heading ?? ''),
      leadIns,
      beneath,
    });

  const readTable = (table: SyntaxNode, leadIns: readonly string[]) => {
    const headers = table.getChild('TableHeader')?.getChildren('TableCell').map(plain) ?? [];
    for (const cells of table.getChildren('TableRow').map((row) => row.getChildren('TableCell'))) {
      const texts = cells.map(plain);
      cells.forEach((cell, column) => {
        const over = [column > 0 ? texts[0] : '', headers[column]].flatMap((text) => (text ? [`${text}:`] : []));
        add(cell, [...leadIns, ...over], texts.slice(column + 1));
      });
    }
  };

  const read = (parent: SyntaxNode, leadIns: readonly string[]) => {
    let opener: string[] = [];
    for (let node = parent.firstChild; node; node = node.nextSibling) {
      const level = Number(/Heading(\d)$/.exec(node.name)?.[1] ?? 0);
      if (level > 0) {
        headings.length = level - 1;
        add(node, leadIns);
        headings.push(plain(node));
        opener = [];
      } else if (node.name === 'Paragraph' || node.name === 'Task') {
        const items = node.nextSibling?.getChildren('ListItem') ?? [];
        add(node, leadIns, items.flatMap((item) => item.getChildren('Paragraph').slice(0, 1)).map(plain));
        const isLabel = /^(\*\*|__)[^*\n]+\1\s*$/.test(source.slice(node.from, node.to));
        const opens = isLabel || parent.name === 'ListItem' || /[:：]$|following|these|以下|次の/i.test(plain(node));
        opener = opens ? [plain(node)] : [];
      } else if (node.name === 'Table') readTable(node, [...leadIns, ...opener]);
      else if (/List$|^ListItem$|^Blockquote$/.test(node.name)) read(node, [...leadIns, ...opener]);
      else if (node.name.includes('Code') && parent.name !== 'ListItem') opener = [];
    }
  };
  read(markdownParser.parse(source).topNode, []);
  return passages;
}

export function visible(prose: string): string {
  return prose.replaceAll(HIDDEN, '').replace(/\s+/g, ' ').trim();
}

function proseOf(source: string, block: SyntaxNode): string {
  let [prose, from] = ['', block.from];
  const hide = (start: number, end: number) => {
    prose += source.slice(from, start) + HIDDEN.repeat(end - start);
    from = end;
  };
  block.cursor().iterate(({ name, from: start, to, node }) => {
    if (start < from || to > block.to) return;
    // Brackets without an address are plain text, as in `app/[id]`.
    if (name === 'Link' && !node.getChild('URL') && !node.getChild('LinkLabel')) return false;
    if (name.endsWith('Emphasis') && ONLY_LOOKS_STRESSED.test(source.slice(start, to + 3))) return false;
    if (MARKUP.test(name) || (name === 'URL' && node.parent?.name === 'Link')) hide(start, to);
    else if (name === 'Escape') hide(start, start + 1);
    else if (name === 'CodeMark') hide(start + 1, to);
    return true;
  });
  return prose + source.slice(from, block.to);
}
