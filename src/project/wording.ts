export function counted(count: number, one: string, many = `${one}s`): string {
  return `${withCommas(count)} ${count === 1 ? one : many}`;
}

export function withCommas(count: number): string {
  // The first use of a locale costs a command several milliseconds.
  return Number.isSafeInteger(count) ? String(count).replace(/\B(?=(?:\d{3})+$)/g, ',') : count.toLocaleString('en');
}

/** "a", "a and b", "a, b and c". */
export function listed(words: readonly string[], conjunction = 'and'): string {
  if (words.length < 2) return words.join('');
  return `${words.slice(0, -1).join(', ')} ${conjunction} ${words.slice(-1).join('')}`;
}

export function oneLine(text: string, limit = Infinity): string {
  const line = text.replace(/\s+/g, ' ').trim();
  return line.length > limit ? `${line.slice(0, limit - 1).trimEnd()}…` : line;
}

/** Text from files and logs must not be able to move a terminal's cursor, recolour it or reorder a line. */
export function withoutControls(text: string): string {
  // `\p{Cc}` would have each refusal wait for Unicode's tables.
  return text.replaceAll('\r\n', '\n').replace(/[^\t\n -~\u00A0-\u2029\u202F-\u2065\u206A-\uFFFF]/g, '\uFFFD');
}

export function asSentence(text: string): string {
  return /[.!?。…]["')]?$/.test(text) ? text : `${text}.`;
}

export function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}

/** A Markdown fence that nothing in the text can close. */
export function fenceFor(text: string, least = 3): string {
  return '`'.repeat([...text.matchAll(/`+/g)].reduce((most, [run]) => Math.max(most, run.length + 1), least));
}

/** "a, b, c, d, e and 3 more". */
export function someOf(names: readonly string[], most = 5): string {
  const more = names.length - most;
  return listed(more > 1 ? [...names.slice(0, most), `${more} more`] : names);
}
