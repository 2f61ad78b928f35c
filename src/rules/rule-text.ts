// A person's words as one line of Markdown, in which nothing is markup or an order to load a file.
import { toCell } from '../misses/cell-text';
import { MisslogError } from '../project/errors';
import { listed, oneLine } from '../project/wording';

const ESCAPE_OR_SPAN = /\\.|(?<!`)(`+)(?!`)(.*?)(?<!`)\1(?!`)/.source;
/** `@path` is an import to some agents, even behind a backslash. */
const IMPORT = /(?<!\S)(@[\w./~-]*[A-Za-z\d])(?=[.,;:!?)]*(?:\s|$))|(?<![A-Za-z\d])@(?=\S)/.source;
const SPECIAL = new RegExp(`${ESCAPE_OR_SPAN}|${IMPORT}|#\\[(?=\\[)`, 'gs');
const AT_SIGN = '&#64;';

export function ruleText(text: string): string {
  const line = asMarkdown(plainLine(text));
  if (line === '') throw new MisslogError('A rule needs some text.');
  return line
    .replace(/^(?:#+(?= |$)|>|[-+](?=[- ]|$)|\[(?=.\] |[^\]]*\]:))/, '\\$&')
    .replace(/^(\d+)([.)])(?= |$)/, '$1\\$2');
}

export function plainLine(text: string): string {
  return oneLine(text.replace(/[\p{Cc}\p{Cs}\p{Bidi_Control}]/gu, ' '));
}

/** For words in the middle of a line. */
export function asMarkdown(words: string): string {
  const escaped = words.replace(/\S(?:.*\S)?/s, (trimmed) => toCell(trimmed).replaceAll('\\|', '|'));
  // Some agents pair backticks one by one, and would then take code for prose.
  const spansHold = !/[\\`]`/.test(escaped);
  return escaped.replace(SPECIAL, (whole, _ticks, code?: string, lone?: string) => {
    if (code !== undefined) return /@|#\[\[/.test(code) ? withoutImports(code, spansHold) : whole;
    if (lone && spansHold) return `\`${lone}\``;
    return whole === '#[' ? '#\\[' : whole.replace('@', AT_SIGN);
  });
}

function withoutImports(code: string, spansHold: boolean): string {
  // `#[[file:…]]` is not known to be safe in a code span, and nothing can be escaped in one.
  if (!spansHold || code.includes('#[[')) return code.replace(/[\\`*_~<[&]/g, '\\$&').replaceAll('@', AT_SIGN);
  // In a bullet, one agent follows an import even in a code span, if a space stands before it.
  return `\`${code.trim().replaceAll(' @', '` `@')}\``;
}

/** The words that limit a rule to some files, where its file cannot. */
export function namingFiles(paths: readonly string[]): string {
  const named = (globs: string[]) => listed(globs.map((glob) => `\`${glob.replaceAll('`', '?')}\``));
  const wanted = named(paths.filter((glob) => !glob.startsWith('!')));
  const excepted = named(paths.filter((glob) => glob.startsWith('!')).map((glob) => glob.slice(1)));
  return wanted ? `In ${wanted}${excepted && `, except ${excepted}`}:` : `Outside ${excepted}:`;
}
