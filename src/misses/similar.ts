import MiniSearch from 'minisearch';
import type { Miss } from './entries';

/** Words that nearly every miss has, and Japanese particles. */
const FILLER = new Set(
  `a an the it its is was were has had to of in on for and or with that this again agent ai
  は が を に の で と た し て も エージェント`.split(/\s+/),
);

/** Made on first use: it costs a command some 10 ms, and plain ASCII does without. */
let segmenter: Intl.Segmenter | undefined;

export interface Similar {
  readonly miss: Miss;
  /** So close that it is likelier to be the same miss than a new one. */
  readonly likelySame: boolean;
}

/** Ranks the logged misses against what a person has typed so far. */
export function similarityTo(misses: readonly Miss[]): (typed: string) => Similar[] {
  const index = new MiniSearch<{ id: number; what: string }>({
    fields: ['what'],
    tokenize: wordsOf,
    processTerm: stem,
  });
  index.addAll(misses.map(({ what }, id) => ({ id, what })));
  return (typed) => {
    const asked = termsOf(typed).size;
    const results = index.search(typed, { prefix: (_term, position, all) => position === all.length - 1, fuzzy: 0.2 });
    return results
      .flatMap(({ id, queryTerms }) => {
        const miss = misses[id as number];
        if (!miss || queryTerms.length < asked / 3) return [];
        const own = termsOf(miss.what).size;
        // A word that the row lacks, such as another file's name, makes it another miss.
        return [{ miss, likelySame: queryTerms.length === asked && asked >= own / 2 }];
      })
      .sort((a, b) => Number(b.likelySame) - Number(a.likelySame));
  };
}

/** The stems by which two texts are compared. */
export function termsOf(text: string): Set<string> {
  return new Set(wordsOf(text).map(stem));
}

function wordsOf(text: string): string[] {
  const chunks =
    text
      .normalize('NFKC')
      .toLowerCase()
      .match(/[a-z0-9]+|\P{ASCII}+/gu) ?? [];
  const segment = (chunk: string) =>
    [...(segmenter ??= new Intl.Segmenter(undefined, { granularity: 'word' })).segment(chunk)]
      .filter((part) => part.isWordLike)
      .map((part) => part.segment);
  return chunks.flatMap((chunk) => (/^\w/.test(chunk) ? [chunk] : segment(chunk))).filter((word) => !FILLER.has(word));
}

function stem(word: string): string {
  return word.replace(/(?<=\w{3})(?:ing|ed|es|s|e)$/, '');
}
