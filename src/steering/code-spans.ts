const CODE_SPAN = /`[^`]*`/g;

/** The text with the inside of its code spans hidden. Offsets stay the same. */
export function maskCode(text: string): string {
  return text.replace(CODE_SPAN, (span) => `\`${'_'.repeat(span.length - 2)}\``);
}

export function codeIn(text: string): string[] {
  return text.match(CODE_SPAN)?.map((span) => span.slice(1, -1).trim()) ?? [];
}

/** `replace`, for the prose alone. The pattern must be global. */
export function replaceInProse(
  text: string,
  pattern: RegExp,
  replacement: string | ((found: string) => string),
): string {
  let [result, from] = ['', 0];
  for (const { 0: found, index } of maskCode(text).matchAll(pattern)) {
    const end = index + found.length;
    result +=
      text.slice(from, index) + (typeof replacement === 'string' ? replacement : replacement(text.slice(index, end)));
    from = end;
  }
  return result + text.slice(from);
}

export function splitProse(text: string, separator: RegExp): string[] {
  return replaceInProse(text, separator, '\0')
    .split('\0')
    .map((part) => part.trim())
    .filter(Boolean);
}

export function unquoted(text: string): string {
  return /^[`"'“‘]([^`]*)[`"'”’]$/.exec(text)?.[1]?.trim() ?? text;
}
