const TELLING = /\b(?:\w*error|fail(?:ed|ure|s)?|not ok|assert\w*|expected|panic\w*|\w*exception|fatal)\b|[✖✗×]/i;
const NOISE =
  /^(?:at |>|npm (?:error|ERR!|warn)|# |ℹ|failureType:|code:|name:|operator:|\w+: \|-?$|throw |raise |g?make(?:\[\d+\])?: \*|ELIFECYCLE|error Command failed)/;
const GOOD_NEWS = /^(?:ok |✔|✓)|\b(?:0|no) (?:errors|failed|failures)\b/i;

/** What to say of output that no reader knows. */
export function tellingLines(lines: readonly string[]): string {
  const said = [...new Set(lines.map((line) => line.trim()))].filter((line) => line !== '' && !NOISE.test(line));
  const telling = said.filter((line) => TELLING.test(line) && !GOOD_NEWS.test(line));
  const chosen = telling.length > 0 ? telling.slice(0, 4) : said.slice(-3);
  return chosen.join(' / ') || 'It failed without printing anything.';
}
