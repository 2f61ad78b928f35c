// How words from a session or from the log are written into a skill, where they must stay text.
import { fenceFor } from '../project/wording';
import { plainLine, ruleText } from '../rules/rule-text';

/** One line of Markdown that holds no markup but code spans, and nothing that an agent would load or run. */
export function asProse(text: string): string {
  return defused(ruleText(text));
}

export function asCode(text: string): string {
  const code = controlsAsSpaces(text).replace(/[\t\r\n]/g, ' ');
  const [ticks, space] = [fenceFor(code, 1), /^[`!]|`$/.test(code) ? ' ' : ''];
  return defused(ticks + space + code + space + ticks);
}

export function asCodeBlock(script: string): string[] {
  const fence = fenceFor(script);
  return [`${fence}sh`, ...defused(controlsAsSpaces(script)).split(/\r\n|\r|\n/), fence];
}

/** Some readers refuse a tag in a description, or end the front matter at any "---". */
export function asDescription(text: string): string {
  return plainLine(text.replace(/[<>`]/g, '')).replace(/-{3,}/g, '-');
}

function controlsAsSpaces(text: string): string {
  return text.replace(/[^\P{Cc}\t\r\n]|[\p{Zl}\p{Zp}\p{Bidi_Control}]/gu, ' ');
}

/**
 * An agent may run what stands in backticks after a "!" as it loads a skill, wherever in the file that is.
 * Nor is `#[[file:…]]` known to be safe in code.
 */
function defused(text: string): string {
  return text.replace(/(?<=(?:^|\s)!)(?=`)|(?<=```)(?=!)|(?<=#\[)(?=\[\s*file)/g, ' ');
}
