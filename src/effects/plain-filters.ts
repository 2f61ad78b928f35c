// The commonest uses of echo and sed, worked out without a process. A replay meets thousands of them.

/** What stands for itself in every dialect of sed's patterns, or is escaped to do so. */
const LITERAL = String.raw`(?:[^\\.*[\]^$+?(){}|/\n]|\\[.*[\]^$/])+`;
const SUBSTITUTION = new RegExp(String.raw`^s/(${LITERAL})/((?:[^\\&/\n]|\\[&/])*)/(g?)$`);

/** Undefined for any other use, which takes the real program. */
export function plainFilter(program: string, words: readonly string[]): ((input: string) => string) | undefined {
  if (program === 'echo' && !words[0]?.startsWith('-') && !words.some((word) => word.includes('\\'))) {
    return () => `${words.join(' ')}\n`;
  }
  const script = program === 'sed' && words.length === 1 ? words.join() : '';
  const [, from, to = '', all] = SUBSTITUTION.exec(script) ?? [];
  if (from === undefined) return undefined;
  const [old, insert] = [unescaped(from), () => unescaped(to)];
  return (input) =>
    input
      .split('\n')
      .map((line) => (all ? line.replaceAll(old, insert) : line.replace(old, insert)))
      .join('\n');
}

function unescaped(text: string): string {
  return text.replace(/\\(.)/g, '$1');
}
