import { oneLine } from '../../project/wording';
import { shortLine } from '../candidate';

const WHAT_LENGTH = 160;
const TEXT_LENGTH = 400;

/** It may be logged, so it is cut between words. */
export function headline(text: string): string {
  return shortLine(oneLine(text), WHAT_LENGTH - 1);
}

export function excerpt(text: string): string {
  return oneLine(text, TEXT_LENGTH);
}

/** What a person wrote in Markdown, without code blocks, quotations, images and a template's comments. */
export function proseOf(markdown: string): string {
  return markdown
    .replace(/^[ \t]*(`{3,}|~{3,})[^]*?^[ \t]*\1|<!--[^]*?-->|^>.*|!\[[^[\]]*\]\([^()]*\)/gm, '')
    .replace(/`[^`\n]*`|(\*\*)/g, (whole, bold?: string) => (bold ? '' : whole))
    .trim();
}
