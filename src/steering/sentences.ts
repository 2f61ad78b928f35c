import { splitLines } from '../project/lines';
import { maskCode } from './code-spans';
import { meaningOf, withoutMarks } from './lead-ins';
import { type Passage, passagesIn, visible } from './passages';

export interface Sentence {
  /** As written. */
  readonly text: string;
  /** Without markup or citations, with its heading or lead-in applied and any exception that follows it. */
  readonly meant: string;
  readonly line: number;
  readonly endLine: number;
  readonly start: number;
  readonly end: number;
  /** The misses that it cites. */
  readonly misses: number[];
}

const CITATION = /\s{0,4}[(（]miss(?:es)? #\d+(?:(?:,| and|, and) (?:miss )?#\d+)*[)）]/gi;
/** A full stop, or a line break before what cannot be the rest of a wrapped sentence. */
const END = new RegExp(
  `(?:(?<!\\b(?:e\\.g|i\\.e|vs|cf|etc(?=\\. [a-z]))|[\\s.!?]|^\\0*\\d+)[.!?]+["')”\\0]*(?=\\s|$)|[。！？]\\0*)(?:${CITATION.source}\\.?)?|(?=\\n[\\s\\0]*(?:\\p{Extended_Pictographic}|[•✓✗]|(?:Never|NEVER|Always|ALWAYS|Do not|Do NOT|DO NOT|Don't|Use|No) )|\\n *\\0\\0[^\\0\\n]+(?::\\0|\\0\\0:))`,
  'gu',
);
const EXCEPTS =
  /^\(?(?:(?:the |one |an )?(?:only |sole )?exceptions?\b|except\b|unless\b|however\b|but\b|only (?:if|when|\w+ (?:it|this|them|so))\b|if (?:you (?:must|really|have to|absolutely)|(?:it is |it's )?(?:absolutely |truly )?(?:necessary|needed|unavoidable))|ただし|例外)|\b(?:is|are) (?:the (?:only |one |sole )?exception|exempt)/i;

/** The sentences of a steering file. Front matter, code blocks and comments hold none. */
export function sentencesIn(markdown: string): Sentence[] {
  const lines = splitLines(markdown);
  let [line, lineEnd] = [0, 0];
  const lineOf = (offset: number) => {
    while (lineEnd <= offset && line < lines.length) lineEnd += lines[line++]?.length ?? 0;
    return line;
  };
  return passagesIn(markdown).flatMap((passage, position, passages) => {
    const spans = spansIn(passage);
    const said = spans.map(([from, to]) => visible(passage.prose.slice(from, to)).replace(CITATION, ''));
    const following = [...said, ...passage.beneath, visible(passages[position + 1]?.prose ?? '')].map(withoutMarks);
    const exception = following.findLastIndex((text) => EXCEPTS.test(text));
    return spans.map(([from, to], index): Sentence => {
      const [start, end] = [passage.start + from, passage.start + to];
      const text = markdown.slice(start, end);
      const meaning = meaningOf(said[index] ?? '', passage, index === 0);
      const meant = exception > index ? `${meaning} ${following[exception]}` : meaning;
      const misses = (text.match(CITATION)?.join('').match(/\d+/g) ?? []).map(Number);
      return { text, meant, line: lineOf(start), endLine: lineOf(end - 1), start, end, misses };
    });
  });
}

function spansIn({ prose }: Passage): [from: number, to: number][] {
  const ends = [...maskCode(prose).matchAll(END)].map(({ 0: mark, index }) => index + mark.length);
  return [...ends, prose.length].flatMap((end, index): [number, number][] => {
    const from = ends[index - 1] ?? 0;
    const text = prose.slice(from, end);
    // The marks of a heading, a task or a quote stand apart from the words, and those of emphasis do not.
    const lead = /^(?:\0*\s)*/.exec(text)?.[0].length ?? 0;
    return /[\p{L}\p{N}]/u.test(text) ? [[from + lead, from + text.trimEnd().length]] : [];
  });
}
