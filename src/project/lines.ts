export function lineEndOf(text: string): string {
  return /\r\n|\n|\r/.exec(text)?.[0] ?? '\n';
}

/** Each line keeps its own line end, so that joining them gives the text back. */
export function splitLines(text: string): string[] {
  return text.match(/[^\r\n]*(?:\r\n|\n|\r)|[^\r\n]+/g) ?? [];
}

/** Lines count from 1 everywhere in Misslog. */
export function lineAt(text: string, offset: number): number {
  return (text.slice(0, offset).match(/\r\n|\n|\r/g)?.length ?? 0) + 1;
}

/** Adds lines at the end of a text, in its own line ends. */
export function appendLines(text: string, lines: readonly string[]): string {
  const end = lineEndOf(text);
  const open = text !== '' && !/[\r\n]$/.test(text);
  return text + (open ? end : '') + lines.map((line) => line + end).join('');
}
