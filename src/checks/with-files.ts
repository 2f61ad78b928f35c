// A file's name is anyone's text, and must stay one literal word wherever `{files}` stands.
type Escape = (words: string) => string;

const PLACEHOLDER = /(["']?)\{files\}\1/g;
const SUBSTITUTION = String.raw`\$\((?:[^()]|\([^()]*\))*\)`;
const BACKTICKS = String.raw`\x60(?:\\.|[^\x60\\])*\x60`;
const TOKEN = new RegExp(
  String.raw`\\.|(?<=^|\s)#[^\n]*|(["']?)\{files\}\1|'[^']*'|${BACKTICKS}|"(?:\\.|${SUBSTITUTION}|\$(?!\()|[^"\\$])*"`,
  'gs',
);
/** Inside double quotes, these start a command with quoting of its own. */
const OWN_COMMAND = new RegExp(`((?<!\\\\)(?:${SUBSTITUTION}|${BACKTICKS}))`, 's');

const inSingleQuotes: Escape = (words) => words.replaceAll("'", `'\\''`);
const inDoubleQuotes: Escape = (words) => words.replace(/["$`\\]/g, '\\$&');
const inBackticks: Escape = (words) => words.replace(/[$`\\]/g, '\\$&');

/** `words` are quoted already. Within a longer quotation, as for `sh -c`, they are quoted again for each level. */
export function withFiles(command: string, words: string): string {
  if (process.platform === 'win32') return command.replace(PLACEHOLDER, () => words);
  return filled(command, (escape) => escape(words));
}

function filled(script: string, fill: (escape: Escape) => string): string {
  const within = (text: string, outer: Escape) => filled(text, (escape) => fill((words) => outer(escape(words))));
  return script.replace(TOKEN, (token: string, quote: string | undefined) => {
    if (quote !== undefined) return fill(String);
    if (!token.includes('{files}') || token.startsWith('#')) return token;
    const [mark, inner] = [token.charAt(0), token.slice(1, -1)];
    if (mark !== '"') return mark + within(inner, mark === "'" ? inSingleQuotes : inBackticks) + mark;
    // What `\"` quotes for the inner shell is needless around words that are quoted.
    const parts = inner.replaceAll('\\"{files}\\"', '{files}').split(OWN_COMMAND);
    return `"${parts.map((part, index) => (index % 2 === 0 ? within(part, inDoubleQuotes) : filled(part, fill))).join('')}"`;
  });
}
