// A person's words go into a table cell as text: nothing in them ends the cell or turns into markup.
// Code spans are the one exception, since people type them on purpose.

const CODE_SPAN = /(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)/.source;
const PUNCTUATION = /[!-/:-@[-`{-~]/.source;
const MARKUP = [
  /`+/.source,
  `\\\\(?=${PUNCTUATION}|$)`,
  /\*|~(?=.*~)|<(?=[A-Za-z/!?])|\[(?=.*\]\()|&(?=#?\w+;)/.source,
  /(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/u.source,
].join('|');

const TO_ESCAPE = new RegExp(`${CODE_SPAN}|(${MARKUP})`, 'gsu');
const TO_UNESCAPE = new RegExp(`\\\\(${PUNCTUATION})|(\`+)(?!\`).*?(?<!\`)\\2(?!\`)|\`+|(<br\\s*/?>)`, 'gis');

/** Terminal colours, which come along with pasted output. Their digits are no count, and no row's number. */
export const COLOUR = '\u001B\\[[\\d;:]*m';
export const COLOURS = new RegExp(COLOUR, 'g');

export function withoutColours(text: string): string {
  return text.includes('\u001B') ? text.replace(COLOURS, '') : text;
}

/** Any other control becomes its picture, such as ␛: it would act in `git diff`, or make git take the log for binary. */
export function controlsAsPictures(text: string): string {
  const pictureOf = (control: string) => String.fromCharCode(0x2400 + Math.min(control.charCodeAt(0), 0x21));
  return withoutColours(text).replace(/[^\P{Cc}\t\r\n]/gu, pictureOf);
}

/** An empty cell, or one of the marks that people put in one. */
export function saysNothing(cell: string): boolean {
  return /^[\s.…?–—-]*$|^(?:n\/a|none|tbd|なし)$/i.test(cell);
}

export function toCell(text: string): string {
  const escape = (whole: string, _ticks: string | undefined, markup: string | undefined) =>
    markup === undefined ? whole : markup.replace(/./g, '\\$&');
  const lines = text.trim().split(/\r\n|\r|\n/);
  return lines.map((line) => line.replace(TO_ESCAPE, escape).replaceAll('|', '\\|')).join('<br>');
}

export function fromCell(cell: string): string {
  const unescape = (
    whole: string,
    escaped: string | undefined,
    _ticks: string | undefined,
    lineBreak: string | undefined,
  ) => escaped ?? (lineBreak ? '\n' : whole);
  return cell.trim().replaceAll('\\|', '|').replace(TO_UNESCAPE, unescape);
}
