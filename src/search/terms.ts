// How a text and a query become the terms that are compared.
import { stemmer } from 'stemmer';

/** Scripts that leave no space between words, or none before a word's ending. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー\p{sc=Hangul}\p{sc=Thai}`;
const RUN = new RegExp(String.raw`[${UNSPACED}]+|(?:(?![${UNSPACED}])[\p{L}\p{N}\p{M}])+`, 'gu');
const IS_UNSPACED = new RegExp(`^[${UNSPACED}]`, 'u');
const CAMEL_HUMP = /(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/;
/** Anything longer is a hash or encoded data, and its start finds it. */
const LONGEST_WORD = 64;

const FILLER = new Set(
  `a about an and are as at be by can did do does for from how i in is it me my of on or our should that the this to
  was we what when where which why with you`.split(/\s+/),
);

/** One word of a query. A text holds it when it has each part, in any of that part's forms. */
export type Wanted = readonly (readonly string[])[];

/** The runs of letters in a text. */
export function runsIn(text: string): string[] {
  // The short pattern is several times as fast.
  return (/[\u0080-\uffff]/.test(text) ? text.normalize('NFKC').match(RUN) : text.match(/[A-Za-z\d]+/g)) ?? [];
}

/** All that should find a run: a word as written, its stem and the words in a camelCase name; or pairs of characters. */
export function termsOf(run: string): string[] {
  if (IS_UNSPACED.test(run)) return [...pairsIn(run), ...(run.match(/\p{sc=Han}|\p{sc=Hangul}/gu) ?? [])];
  return [...new Set([run, ...run.split(CAMEL_HUMP)].flatMap(formsOf))];
}

/** Words such as "the" and particles count only in a query that has no others. */
export function wantedIn(query: string): Wanted[] {
  const words = query.split(/\s+/).flatMap((chunk) => {
    const runs = runsIn(chunk);
    // The parts of a path or a name belong together.
    if (!runs.some((run) => IS_UNSPACED.test(run))) return runs.length > 0 ? [runs] : [];
    return runs.flatMap((run) => (IS_UNSPACED.test(run) ? segmented(run) : [run])).map((word) => [word]);
  });
  const telling = words.filter(
    (runs) => !/^\p{sc=Hiragana}{1,3}$/u.test(runs.join()) && !FILLER.has(fold(runs.join())),
  );
  return (telling.length > 0 ? telling : words).map((runs) =>
    runs.flatMap((run) => (IS_UNSPACED.test(run) ? pairsIn(run).map((pair) => [pair]) : [formsOf(run)])),
  );
}

/** Without the kana that inflect a Japanese word. */
function segmented(run: string): string[] {
  const segments = new Intl.Segmenter('ja', { granularity: 'word' }).segment(run);
  return [...segments].map(({ segment }) => segment.replace(/(?<=\p{sc=Han})\p{sc=Hiragana}+$/u, ''));
}

function pairsIn(run: string): string[] {
  const characters = Array.from(run);
  return characters.length < 2 ? characters : characters.slice(1).map((next, index) => `${characters[index]}${next}`);
}

/** The word as written comes first. */
function formsOf(word: string): string[] {
  const plain = fold(word.slice(0, LONGEST_WORD));
  return [...new Set([plain, stemmer(plain)])];
}

/** Without case and accents. */
function fold(word: string): string {
  return word
    .toLowerCase()
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '');
}
