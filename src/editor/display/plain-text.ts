// VS Code finds icons and links in several kinds of plain string. A user's words must not become either, so they reach
// the screen only through this folder, which ESLint enforces.
import { oneLine } from '../../project/wording';

const ZERO_WIDTH_SPACE = '\u200B';
const CONTROL_PICTURES = 0x2400;

/** Control characters get a sign. Leaving an escape out would hide what stands in it, such as part of a command. */
export function visible(text: string): string {
  return text.replace(/\r\n?/g, '\n').replace(/(?![\t\n])[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu, (control) => {
    const code = control.charCodeAt(0);
    return code < 0x20 ? String.fromCharCode(CONTROL_PICTURES + code) : '\uFFFD';
  });
}

/** One line, for where the editor would draw `$(icon)` or follow `[a link](command:…)`. */
export function inert(text: string): string {
  return visible(oneLine(text)).replace(/(?<=[$\]])\(/g, `${ZERO_WIDTH_SPACE}(`);
}

/** One paragraph of Markdown that reads as the text does. */
export function asMarkdown(text: string): string {
  return visible(oneLine(text, 1000)).replace(/[!-/:-@[-`{-~]/g, '\\$&');
}

/** In the source of a Markdown page, a click on a `command:` link runs it. */
export function withoutCommandLinks(markdown: string): string {
  return markdown.replace(/command(?=:\S)/gi, `$&${ZERO_WIDTH_SPACE}`);
}
