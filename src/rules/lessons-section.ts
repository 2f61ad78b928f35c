// The section of a steering file that holds our rules, one to a bullet.
import type { SyntaxNode } from '@lezer/common';
import { appendLines } from '../project/lines';
import { blocksOf, withListItem } from './bullets';

export const HEADING = '## Lessons from the miss log';
/** What a flow's or a step's scope holds comes mostly from feedback, and not from the log. */
export const SCOPE_HEADING = '## Learned from earlier runs';

/** How the files that Misslog names itself start. */
export const FILE_STEM = 'lessons';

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
  return withListItem(text, rule, { heading, isHeading: isOurHeading });
}

export function sectionIn(text: string): Section | undefined {
  const blocks = blocksOf(text);
  const index = blocks.findLastIndex(({ from, to }) => isOurHeading(text.slice(from, to)));
  const [heading, rest] = [blocks[index], blocks.slice(index + 1)];
  const next = rest.findIndex(({ name }) => /Heading[12]$/.test(name));
  return heading && { heading, blocks: next < 0 ? rest : rest.slice(0, next) };
}

export function isOurHeading(line: string): boolean {
  return [HEADING, SCOPE_HEADING].includes(line.trim());
}
