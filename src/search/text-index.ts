import MiniSearch, { type Query, type SearchResult } from 'minisearch';
import { pace } from '../project/pace';
import { remembered } from '../project/remembered';
import { type Entry, hasSameText, type Match } from './entry';
import { runsIn, termsOf, type Wanted, wantedIn } from './terms';

const MOST_WORDS = 40;
/** Shorter words, and those with digits, differ from other words by one letter too often. */
const MAY_BE_MISTYPED = /^[a-z]{6,}$/;

/** Full-text search, ranked by BM25. */
export class TextIndex {
  private readonly indexed = new Map<string, { readonly id: number; entry: Entry }>();
  private readonly entries = new Map<number, Entry>();
  private count = 0;
  private updated = Promise.resolve();
  private termsOf = termsOf;
  private readonly index = new MiniSearch<{ id: number; title: string; content: string }>({
    fields: ['title', 'content'],
    tokenize: runsIn,
    processTerm: (run) => this.termsOf(run),
    searchOptions: { tokenize: (term) => [term], processTerm: (term) => term, boost: { title: 2 } },
  });

  /** For one query alone, most terms need no indexing, and the answer is the same. */
  constructor(private readonly onlyQuery?: string) {}

  /** Indexes only those whose text is new. Thousands take a second, so it lets the editor in between. */
  update(entries: readonly Entry[]): Promise<void> {
    return (this.updated = this.updated.then(() => this.take(entries)));
  }

  private async take(entries: readonly Entry[]): Promise<void> {
    const pause = pace();
    const isNeeded = this.onlyQuery === undefined ? () => true : mayAnswer(this.onlyQuery);
    this.termsOf = remembered((run) => termsOf(run).filter(isNeeded));
    const current = new Map<string, Entry>();
    for (const entry of entries) {
      // After a merge, two rows of the log may have one number.
      current.set(current.has(entry.id) ? `${entry.id}:${entry.line}` : entry.id, entry);
    }
    for (const [key, { id, entry }] of this.indexed) {
      const now = current.get(key);
      if (now && hasSameText(now, entry)) continue;
      this.index.remove({ ...entry, id });
      this.indexed.delete(key);
      await pause();
    }
    this.entries.clear();
    for (const [key, entry] of current) {
      const known = this.indexed.get(key);
      const id = known?.id ?? this.count++;
      if (!known) this.index.add({ ...entry, id });
      this.indexed.set(key, { id, entry });
      this.entries.set(id, entry);
      if (!known) await pause();
    }
  }

  /** Best first. An entry needs more than half as many of the query's words as the entry that has most. */
  find(query: string, isWanted: (entry: Entry) => boolean): Match[] {
    const words = wantedIn(query).slice(0, MOST_WORDS);
    if (words.length === 0) return this.holdingSigns(query.trim(), isWanted);
    const found = new Map<Entry, { words: number; sum: number }>();
    for (const [position, word] of words.entries()) {
      for (const { id, score } of this.holding(word, position === words.length - 1)) {
        const entry = this.entries.get(id as number);
        if (!entry || !isWanted(entry)) continue;
        const { words: held = 0, sum = 0 } = found.get(entry) ?? {};
        found.set(entry, { words: held + 1, sum: sum + score });
      }
    }
    const most = [...found.values()].reduce((best, each) => Math.max(best, each.words), 0);
    const matches = [...found]
      .filter(([, each]) => each.words > most / 2)
      .map(([entry, each]) => ({ entry, score: each.sum * each.words }))
      .sort((a, b) => b.score - a.score);
    const best = matches[0]?.score ?? 1;
    return matches.map(({ entry, score }) => ({ entry, score: score / best }));
  }

  /** The last word may be half typed. One that nothing holds may be mistyped. */
  private holding(word: Wanted, isLast: boolean): SearchResult[] {
    const queryFor = (mayDiffer: boolean): Query => ({
      combineWith: 'AND',
      queries: word.map((forms, position) => ({
        combineWith: 'OR',
        queries: [...forms],
        prefix: (term) => isLast && position === word.length - 1 && term === forms[0] && !/^\w$/.test(term),
        fuzzy: (term) => (mayDiffer && MAY_BE_MISTYPED.test(term) ? 1 : false),
      })),
    });
    const results = this.index.search(queryFor(false));
    return results.length > 0 ? results : this.index.search(queryFor(true));
  }

  /** For a query without letters, such as `&&`. */
  private holdingSigns(signs: string, isWanted: (entry: Entry) => boolean): Match[] {
    const holders = [...this.entries.values()].filter((entry) => isWanted(entry) && entry.content.includes(signs));
    return holders.map((entry) => ({ entry, score: 1 }));
  }
}

/** Two words that are one letter apart start alike or end alike. */
function mayAnswer(query: string): (term: string) => boolean {
  const forms = wantedIn(query).slice(0, MOST_WORDS).flat(2);
  const isNear = (a: string, b: string) =>
    Math.abs(a.length - b.length) < 2 && (a.startsWith(b.charAt(0)) || a.at(-1) === b.at(-1));
  return (term) => forms.some((form) => term.startsWith(form) || (MAY_BE_MISTYPED.test(form) && isNear(term, form)));
}
