import type { SyntaxNode } from '@lezer/common';
import { parser } from '@lezer/markdown';
import { withoutFrontMatter } from '../lessons/lesson';
import { oneLine } from '../project/wording';
import { isOrder } from '../steering/claims';
import { replaceInProse } from '../steering/code-spans';
import type { Memory } from './memory';

const FIELD = /^(?:context|symptom|cause|why(?: it matters)?|how to apply|date|source|tags)\b[^:]{0,20}:/i;

/** What a memory says, a paragraph or a bullet at a time. The first is the likeliest to be its point. */
export function statementsOf({ title, content }: Memory): string[] {
  const text = withoutFrontMatter(content.replace(/\r\n?/g, '\n'));
  const wordsOf = ({ from, to }: SyntaxNode) =>
    oneLine(replaceInProse(text.slice(from, to).replace(/^(?:[-*+]|\d+[.)]) /, ''), /\*\*/g, ''));
  const partsOf = (block: SyntaxNode) =>
    block.name === 'FencedCode'
      ? block.getChildren('CodeText').flatMap(({ from, to }) =>
          text
            .slice(from, to)
            .split('\n')
            .filter(Boolean)
            .map((line) => `\`${line.trim()}\``),
        )
      : block.getChildren('ListItem').map(wordsOf);

  const said: string[] = [];
  for (const block of parser.parse(text).topNode.getChildren('Block')) {
    const [leadIn = '', parts] = [said.at(-1), partsOf(block)];
    if (block.name === 'Paragraph') said.push(wordsOf(block));
    else if (/[:：]$/.test(leadIn) && parts.length > 0)
      said.splice(-1, 1, `${leadIn} ${parts.map((part) => part.replace(/\.$/, '')).join('; ')}`);
    else if (block.name.endsWith('List')) said.push(...parts);
  }
  const point = said.find((each) => !FIELD.test(each) && isOrder(each));
  // A memory that is filled in field by field has its point in the title.
  const first = FIELD.test(said[0] ?? '') ? title : (point ?? said[0] ?? title);
  return [...new Set([first, ...said])];
}
