/** Makes any text one literal word of a POSIX shell. */
export function quoteForSh(text: string): string {
  return /^[\w./@+-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}

/** The same for the shell that Node starts on this platform. */
export function quoteForShell(text: string): string {
  return process.platform === 'win32' ? `"${text.replace(/["%]/g, '"^$&"')}"` : quoteForSh(text);
}
