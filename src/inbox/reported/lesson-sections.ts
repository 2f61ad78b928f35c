// A Markdown file as nested sections of blocks. Code and comments are left out, as templates there look like entries.
import { parser, Table } from '@lezer/markdown';
import { proseOf } from './excerpt';

const INLINE = ['Escape', 'Entity', 'InlineCode', 'HTMLTag', 'Emphasis', 'HardBreak', 'Link', 'Image', 'LinkEnd'];
const blockParser = parser.configure([Table, { remove: INLINE }]);

const KINDS: Partial<Record<string, Block['kind']>> = { Paragraph: 'paragraph', ListItem: 'item', Table: 'table' };

export interface Block {
  readonly kind: 'paragraph' | 'item' | 'table';
  readonly text: string;
  readonly line: number;
}

export interface Section {
  readonly title: string;
  /** 0 for the file itself. */
  readonly level: number;
  readonly line: number;
  readonly blocks: Block[];
  readonly children: Section[];
}

export function sectionsOf(markdown: string): Section {
  const text = markdown
    .replace(/^\uFEFF/, '')
    .replace(/\r\n?/g, '\n')
    .replace(/^--- *\n[^]*?\n *--- *(?=\n|$)/, (frontMatter) => frontMatter.replace(/.+/g, ''))
    // A rule between entries would make a heading of the text above it.
    .replace(/^-{3,} *$/gm, '');
  const file: Section = { title: '', level: 0, line: 1, blocks: [], children: [] };
  let open = [file];
  let [line, counted] = [1, 0];
  blockParser.parse(text).iterate({
    enter({ name, from, to }) {
      if (/^Document$|List$/.test(name)) return true;
      line += text.slice(counted, from).split('\n').length - 1;
      counted = from;
      const prose = proseOf(text.slice(from, to));
      const [kind, level] = [KINDS[name], Number(/Heading(\d)$/.exec(name)?.[1])];
      if (kind) open.at(-1)?.blocks.push({ kind, text: prose, line });
      if (level) {
        const section = { title: prose.replace(/^#+|\s#+$|\n=+$/g, '').trim(), level, line, blocks: [], children: [] };
        open = open.filter((outer) => outer.level < level);
        open.at(-1)?.children.push(section);
        open.push(section);
      }
      return false;
    },
  });
  return file;
}
