// How words from a session or from the log are written into a skill, where they must stay text.
import { fenceFor } from '../project/wording';
import { ruleText } from '../rules/rule-text';

/** One line of Markdown that holds no markup but code spans, and nothing that an agent would load or run. */
export function asProse(text: string): string {
  return defused(ruleText(text));
}

export function asCode(text: string): string {
  const [ticks, space] = [fenceFor(text, 1), /^[`!]|`$/.test(text) ? ' ' : ''];
  return defused(ticks + space + text + space + ticks);
}

export function asCodeBlock(script: string): string[] {
  const fence = fenceFor(script);
  return [`${fence}sh`, ...defused(script).split(/\r\n|\r|\n/), fence];
}

/** An agent may run what stands in backticks after a "!" as it loads a skill, wherever in the file that is. */
export function defused(text: string): string {
  return text.replace(/(?<=(?:^|\s)!)(?=`)|(?<=```)(?=!)/g, ' ');
}
