import type { SyntaxNode } from '@lezer/common';
import { parser, Strikethrough, Table } from '@lezer/markdown';

const markdown = parser.configure([Table, Strikethrough]);
const SHELL = /^(?:(?:ba|z|fi)?sh|shell|console|terminal|powershell|cmd|te?xt)\b/i;
const FRONT_MATTER = /^---[ \t]*\n[^]*?\n---[ \t]*(?=\n|$)/;
/** A site generator fills such a page with headings that its source does not show. */
const GENERATED = /^[ \t]*(?:<!--\s*@include|--8<--|::: ?\w+\.\w|\{%|\{\{[<%#]|import \w+ from |<[A-Z]\w+[\s/>])/m;

export interface Page {
  readonly links: readonly { readonly target: string; readonly line: number }[];
  /** Undefined where they cannot be known. */
  readonly anchors: ReadonlySet<string> | undefined;
  /** Line for line, without links, comments, front matter and samples of code. */
  readonly prose: string;
}

const blank = (text: string) => text.replace(/[^\n]/g, ' ');

export function readPage(saved: string): Page {
  const whole = saved.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
  const frontMatter = FRONT_MATTER.exec(whole)?.[0] ?? '';
  const text = blank(frontMatter) + whole.slice(frontMatter.length);
  const targets: { target: string; at: number }[] = [];
  const anchors = new Set(['top']);
  const repeats = new Map<string, number>();
  let [prose, kept] = ['', 0];
  const hide = ({ from, to }: SyntaxNode) => {
    if (from >= kept) [prose, kept] = [prose + text.slice(kept, from) + blank(text.slice(from, to)), to];
  };

  markdown.parse(text).iterate({
    enter({ name, node, from, to }) {
      if (
        /^(?:Comment|CommentBlock|Strikethrough|LinkReference)$/.test(name) ||
        node.getChild('URL')?.parent?.name.match(/^(?:Link|Image)$/)
      )
        hide(node);
      const language = name === 'FencedCode' && node.getChild('CodeInfo');
      if (language && !SHELL.test(text.slice(language.from, language.to))) hide(node);
      if (name === 'URL' && node.parent?.name !== 'Autolink' && !text.startsWith('[^', node.parent?.from))
        targets.push({ target: text.slice(from, to).replace(/^<|>$|\\(?=\p{P})/gu, ''), at: from });
      if (/^HTML(?:Tag|Block)$/.test(name)) {
        const html = text.slice(from, to).replace(/<!--[^]*?(?:-->|$)|<(pre|code|script)\b[^]*?(?:<\/\1>|$)/gi, blank);
        for (const { 2: target = '', index } of html.matchAll(/<(?:a|img)\s[^<>]*?\b(?:href|src)=(["'])(.*?)\1/g))
          targets.push({ target, at: from + index });
        for (const [, title = ''] of html.matchAll(/<h[1-6]\b[^<>]*>([^]*?)(?:<\/h|$)/gi))
          addHeading(title.replace(/<[^<>]*>/g, ''));
      }
      if (name.includes('Heading')) addHeading(shownText(text, node));
    },
  });

  function addHeading(title: string) {
    const slug = title
      .trim()
      .toLowerCase()
      .replace(/[^\p{L}\p{M}\p{N}_ -]/gu, '')
      .replaceAll(' ', '-');
    const count = repeats.get(slug) ?? 0;
    repeats.set(slug, count + 1);
    // GitHub drops punctuation, and other renderers turn it into a hyphen.
    for (const form of [slug, title]) anchors.add(anchorKey(count > 0 ? `${form}-${count}` : form));
  }
  for (const [, id, custom] of text.matchAll(/\b(?:id|name)=["']?([^"'\s>]+)|\{:?\s*(?:\/\* *)?#([^\s}]+)/g))
    anchors.add(anchorKey(id ?? custom ?? ''));

  let [line, counted] = [1, 0];
  const links = targets.map(({ target, at }) => {
    [line, counted] = [line + text.slice(counted, at).split('\n').length - 1, at];
    return { target, line };
  });
  return { links, anchors: GENERATED.test(text) ? undefined : anchors, prose: prose + text.slice(kept) };
}

/** The form in which anchors are compared, since renderers differ in case, accents and runs of hyphens. */
export function anchorKey(anchor: string): string {
  return anchor
    .normalize('NFKD')
    .toLowerCase()
    .replace(/\p{M}/gu, '')
    .replace(/[^\p{L}\p{N}]+/gu, '-')
    .replace(/^-|-$/g, '');
}

function shownText(text: string, heading: SyntaxNode): string {
  let [shown, at] = ['', heading.from];
  heading.cursor().iterate(({ name, from, to, node }) => {
    const isTarget = name === 'URL' && node.parent?.name !== 'Autolink';
    if (from < at || !(isTarget || /Mark$|^(?:Link(?:Title|Label)|HTMLTag|Comment|Entity|Image)$/.test(name))) return;
    [shown, at] = [shown + text.slice(at, from), to];
  });
  return shown + text.slice(at, heading.to);
}
