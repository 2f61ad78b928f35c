const MASK = '[secret]';

const NAME = String.raw`(?:pass(?:word|wd|phrase)|[_-](?:pass|pwd?)|secret|token|credentials?|(?:api|access|secret|private|signing|encryption|license|account|master|auth)[ _-]?key)`;
const JAPANESE_NAME =
  '(?:パスワード|パスフレーズ|暗証番号|トークン|シークレット|秘密鍵|(?:API|アクセス|シークレット) ?キー)';
const QUOTED = String.raw`(?<=["'\`「])[^\s"'\`」][^\n"'\`」]*(?=["'\`」])`;
/** Printable ASCII without quotes and separators, so that it ends where Japanese prose goes on. */
const BARE = String.raw`[!#-%(-+\--:<-_a-~]*[!#-%*+\-/-9=@-Z^_a-z~]`;
const VALUE = String.raw`["'\`「]?(?<secret>${QUOTED}|${BARE})`;

/** An `&` or `;` is part of a password, unless the next parameter follows it. */
const GOES_ON = new RegExp(String.raw`(?:[&;](?![\w.-]+=)${BARE})+`, 'y');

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

/** By the kind of secret that they find. */
const PATTERNS = {
  'a private key': [
    // A key that was cut short has no end line.
    pattern(String.raw`(?<secret>-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----[^]*?(?:-----END [A-Z ]*-----|$))`),
  ],
  'a password in a URL': [pattern(String.raw`://[^\s:/@]*:(?<secret>[^\s/]+)@`, (value) => !REFERENCE.test(value))],
  'an authorization header': [
    pattern(String.raw`authorization["']?: *["']?(?:bearer|basic|token) +(?<secret>${BARE})`, isLiteral),
    pattern(String.raw`\b(?:bearer|authorization["']?:) +${VALUE}`, isNoWord),
  ],
  'a cookie': [pattern(String.raw`\bcookie: *(?<secret>[\w.-]+=[^\n"']+)`)],
  'a password in a command': [
    pattern(String.raw`\bcurl\b[^\n]{0,200} (?:-u|--user) +["']?[^\s:]+:(?<secret>${BARE})`, isLiteral),
    pattern(String.raw`\b(?:mysql\w*|mariadb[\w-]*)\b[^\n]{0,200}? -p(?=\S)${VALUE}`, isLiteral, ''),
    pattern(String.raw`\b(?:sshpass|login|mongo\w*)\b[^\n|;&]{0,200}? -p *${VALUE}`, isLiteral, ''),
    pattern(String.raw`\b(?:redis-cli\b[^\n]{0,200}? -a|sqlcmd\b[^\n]{0,200}? -P) +${VALUE}`, isLiteral, ''),
  ],
  'the value of a password, token or key': [
    pattern(String.raw`${NAME}=${VALUE}`, isLiteral),
    pattern(
      String.raw`[_-](?:key|auth|pat|salt)["']? *[:=] *${VALUE}`,
      (value) => isNoWord(value) && value.length >= 16,
    ),
    pattern(String.raw`(?:${NAME}|\bkey) (?:for|of|on|in|to)(?: \S{1,40}){1,4}?(?: is|:) +${VALUE}`, isNoWord),
    pattern(String.raw`${NAME}["']? *(?::=?|=>?) *["'](?<secret>${QUOTED})`, isLiteral),
    pattern(String.raw`${NAME}["']?(?: *[:=] *| +(?:is|was|to) +| +)${VALUE}`, isNoWord),
    pattern(`(?:${JAPANESE_NAME}|${NAME}) *[はをが:：=＝][、 \u3000]*${VALUE}`, isNoWord),
    pattern(String.raw`(?:password(?: is|:)|(?:パスワード|暗証番号)[は:：]) *「?(?<secret>\d{4,})\b`),
    pattern(String.raw`(?:password is|パスワードは) *["'「](?<secret>${QUOTED})`, isLiteral),
  ],
  'a JSON web token': [pattern(String.raw`(?<![\w-])(?<secret>eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]*)`, undefined, '')],
  'an API key': [
    // Formats that secretlint's preset leaves out: keys of AWS, Google, Stripe and others.
    pattern(String.raw`\b(?<secret>A[KS]IA[A-Z\d]{16}|AIza[\w-]{35}|[sr]k_(?:live|test)_\w{16,})`, undefined, ''),
    pattern(String.raw`(?<![\w-])(?<secret>sk-(?:[a-z\d]+-){0,3}\w{20}[\w-]*)`, isNoWord, ''),
  ],
};

type Found = readonly [start: number, end: number, kind: string];

/** Best effort: a secret in no known format, with nothing around it that names it, stays. */
export function maskSecrets(text: string): Promise<string> {
  return replaceSecrets(text, () => MASK);
}

export async function replaceSecrets(text: string, maskFor: (secret: string) => string): Promise<string> {
  let masked = '';
  let done = 0;
  const ranges: [start: number, end: number][] = [];
  for (const [start, end] of await secretsIn(text)) {
    const last = ranges.at(-1);
    if (last && start < last[1]) last[1] = Math.max(last[1], end);
    else ranges.push([start, end]);
  }
  for (const [start, end] of ranges) {
    masked += text.slice(done, start) + maskFor(text.slice(start, end));
    done = end;
  }
  return masked + text.slice(done);
}

/** One pass over all is much faster. A key without an end line swallows its neighbours, and then each gets its own. */
export async function maskAll(texts: readonly string[]): Promise<string[]> {
  const [separator, canJoin] = ['\n\0\n', texts.every((text) => !text.includes('\0'))];
  const together = canJoin ? (await maskSecrets(texts.join(separator))).split(separator) : [];
  return together.length === texts.length ? together : Promise.all(texts.map(maskSecrets));
}

/** What `maskSecrets` would take out, in words that give none of it away: "a private key". */
export async function secretKinds(text: string): Promise<string[]> {
  const kinds = new Set<string>();
  let done = 0;
  for (const [start, end, kind] of await secretsIn(text)) {
    if (start >= done) kinds.add(kind);
    done = Math.max(done, end);
  }
  return [...kinds];
}

/** In the text's order. One secret may be found several times. */
async function secretsIn(text: string): Promise<Found[]> {
  // Markdown may stand between a name and its value. Spaces in its place keep every offset true.
  const unmarked = text.replace(/\*\*|[`|]/g, (mark) => ' '.repeat(mark.length));
  const named = [...new Set([text, unmarked])].flatMap(namedSecrets);
  return [...named, ...(await knownFormats(text))].sort(([a], [b]) => a - b);
}

function namedSecrets(text: string): Found[] {
  return Object.entries(PATTERNS).flatMap(([kind, patterns]) =>
    patterns.flatMap(({ regex, isSecret = () => true }) =>
      [...text.matchAll(regex)].flatMap(({ indices }): Found[] => {
        const range = indices?.groups?.secret;
        if (!range) return [];
        GOES_ON.lastIndex = range[1];
        const [start, end] = [range[0], range[1] + (GOES_ON.exec(text)?.[0].length ?? 0)];
        return isSecret(text.slice(start, end)) ? [[start, end, kind]] : [];
      }),
    ),
  );
}

async function knownFormats(text: string): Promise<Found[]> {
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
  return messages.map(({ range: [start, end], ruleId }) => [
    start,
    end + content.slice(end).search(/[^\w+/=-]|$/),
    `a credential in the "${ruleId.replace(/.*rule-/, '')}" format`,
  ]);
}
