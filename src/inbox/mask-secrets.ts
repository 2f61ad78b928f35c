const MASK = '[secret]';

const NAME = String.raw`(?:pass(?:word|wd|phrase)|[_-](?:pass|pwd?)|secret|token|credentials?|(?:api|access|secret|private|signing|encryption|license|account|master|auth)[ _-]?key)`;
const JAPANESE_NAME =
  '(?:パスワード|パスフレーズ|暗証番号|トークン|シークレット|秘密鍵|(?:API|アクセス|シークレット) ?キー)';
const QUOTED = String.raw`(?<=["'\`「])[^\s"'\`」][^\n"'\`」]*(?=["'\`」])`;
/** Printable ASCII without quotes and separators, so that it ends where Japanese prose goes on. */
const BARE = String.raw`[!#-%(-+\--:<-_a-~]*[!#-%*+\-/-9=@-Z^_a-z~]`;
const VALUE = String.raw`["'\`「]?(?<secret>${QUOTED}|${BARE})`;

/** Code that fetches a secret, a stand-in for one, or the path of its file. */
const REFERENCE =
  /^(?:[$<{[%*]|[.~]{0,2}\/[\w.-]+\/|[.~]{1,2}\/|[\w.]+[([<]|[a-z_]+(?:\.[a-z_]+)+$|(?:true|false|null|none|undefined|string)$)/i;

const FILE_PATH = /^[\w./-]+\.[a-z]{1,4}(?::\d+)?$/;

interface Pattern {
  /** Its group `secret` is what goes. */
  readonly regex: RegExp;
  readonly isSecret?: (value: string) => boolean;
}

const isLiteral = (value: string) => value.length >= 4 && !REFERENCE.test(value);
/** After a name in prose, a word or a count is more likely: "the token is expired", "token: 1200". */
const isNoWord = (value: string) =>
  isLiteral(value) && /^(?=.*[a-z])(?=.*[\d!@#$%^&*+]).{6}/i.test(value) && !FILE_PATH.test(value);

const pattern = (source: string, isSecret?: Pattern['isSecret'], flags = 'i'): Pattern => ({
  regex: new RegExp(source, `dg${flags}`),
  isSecret,
});

const PATTERNS = [
  // A key that was cut short has no end line.
  pattern(String.raw`(?<secret>-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----[^]*?(?:-----END [A-Z ]*-----|$))`),
  pattern(String.raw`://[^\s:/@]*:(?<secret>[^\s/]+)@`, (value) => !REFERENCE.test(value)),
  pattern(String.raw`authorization["']?: *["']?(?:bearer|basic|token) +(?<secret>${BARE})`, isLiteral),
  pattern(String.raw`\b(?:bearer|authorization["']?:) +${VALUE}`, isNoWord),
  pattern(String.raw`\bcookie: *(?<secret>[\w.-]+=[^\n"']+)`),
  pattern(String.raw`\bcurl\b[^\n]{0,200} (?:-u|--user) +["']?[^\s:]+:(?<secret>${BARE})`, isLiteral),
  pattern(String.raw`\b(?:mysql\w*|mariadb[\w-]*)\b[^\n]{0,200}? -p(?=\S)${VALUE}`, isLiteral, ''),
  pattern(String.raw`\b(?:sshpass|login|mongo\w*)\b[^\n|;&]{0,200}? -p *${VALUE}`, isLiteral, ''),
  pattern(String.raw`\b(?:redis-cli\b[^\n]{0,200}? -a|sqlcmd\b[^\n]{0,200}? -P) +${VALUE}`, isLiteral, ''),
  pattern(String.raw`${NAME}=${VALUE}`, isLiteral),
  pattern(String.raw`[_-](?:key|auth|pat|salt)["']? *[:=] *${VALUE}`, (value) => isNoWord(value) && value.length >= 16),
  pattern(String.raw`(?:${NAME}|\bkey) (?:for|of|on|in|to)(?: \S{1,40}){1,4}?(?: is|:) +${VALUE}`, isNoWord),
  pattern(String.raw`${NAME}["']? *(?::=?|=>?) *["'](?<secret>${QUOTED})`, isLiteral),
  pattern(String.raw`${NAME}["']?(?: *[:=] *| +(?:is|was|to) +| +)${VALUE}`, isNoWord),
  pattern(`(?:${JAPANESE_NAME}|${NAME}) *[はをが:：=＝][、 \u3000]*${VALUE}`, isNoWord),
  pattern(String.raw`(?:password(?: is|:)|(?:パスワード|暗証番号)[は:：]) *「?(?<secret>\d{4,})\b`),
  pattern(String.raw`(?:password is|パスワードは) *["'「](?<secret>${QUOTED})`, isLiteral),
  // Formats that secretlint's preset leaves out: JSON web tokens, and keys of AWS, Google, Stripe and others.
  pattern(String.raw`(?<![\w-])(?<secret>eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]*)`, undefined, ''),
  pattern(String.raw`\b(?<secret>A[KS]IA[A-Z\d]{16}|AIza[\w-]{35}|[sr]k_(?:live|test)_\w{16,})`, undefined, ''),
  pattern(String.raw`(?<![\w-])(?<secret>sk-(?:[a-z\d]+-){0,3}\w{20}[\w-]*)`, isNoWord, ''),
];

type Range = readonly [start: number, end: number];

/** Best effort: a secret in no known format, with nothing around it that names it, stays. */
export async function maskSecrets(text: string): Promise<string> {
  const ranges = [...namedSecrets(text), ...(await knownFormats(text))].sort(([a], [b]) => a - b);
  let masked = '';
  let done = 0;
  for (const [start, end] of ranges) {
    if (start >= done) masked += text.slice(done, start) + MASK;
    done = Math.max(done, end);
  }
  return masked + text.slice(done);
}

function namedSecrets(text: string): Range[] {
  return PATTERNS.flatMap(({ regex, isSecret = () => true }) =>
    [...text.matchAll(regex)].flatMap(({ indices }) => {
      const range = indices?.groups?.secret;
      return range && isSecret(text.slice(...range)) ? [range] : [];
    }),
  );
}

async function knownFormats(text: string): Promise<Range[]> {
  // Every token has a long run, and secretlint's profiler keeps a record of each call for good.
  if (!/[\w+/=-]{20}/.test(text)) return [];
  // Its rules want no letter beside a token, and Japanese has no spaces.
  const content = text.replace(/[\u0080-\uffff]/g, ' ');
  const [{ lintSource }, preset] = await Promise.all([
    import('@secretlint/core'),
    import('@secretlint/secretlint-rule-preset-recommend'),
  ]);
  // A comment in the text must not turn masking off, and of a URL only the password is to go.
  const rules = preset.rules
    .filter(({ meta }) => !/filter-comments|basicauth|connection-string/.test(meta.id))
    .map((rule) => ({ id: rule.meta.id, rule }));
  const { messages } = await lintSource({
    source: { content, filePath: 'text.txt', contentType: 'text' },
    options: { config: { rules }, noPhysicFilePath: true },
  });
  // Some rules count a secret's length from the start of its name, and so end too early.
  return messages.map(({ range: [start, end] }) => [start, end + content.slice(end).search(/[^\w+/=-]|$/)]);
}
