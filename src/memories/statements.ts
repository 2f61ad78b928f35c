import { oneLine } from '../project/wording';
import { type Sentence, sentencesIn } from '../steering/sentences';
import type { Memory } from './memory';

const FIELD = /^(?:context|symptom|cause|why(?: it matters)?|how to apply|date|source|tags)\b[^:]{0,20}:/i;

/** What a memory says, a paragraph or a bullet at a time, with its main point first. */
export function statementsOf({ title, content }: Memory): string[] {
  const passages: Sentence[][] = [];
  for (const sentence of sentencesIn(content)) {
    const last = passages.at(-1)?.at(-1);
    if (last && /^[ \t]*(?:\r?\n)?[ \t]*$/.test(content.slice(last.end, sentence.start)))
      passages.at(-1)?.push(sentence);
    else passages.push([sentence]);
  }
  const said = passages
    .filter(([first]) => content[content.lastIndexOf('\n', first?.start) + 1] !== '#')
    .map((passage) =>
      oneLine(
        passage
          .map(({ text }) => text)
          .join(' ')
          .replace(/\*\*/g, ''),
      ),
    );
  // A memory that is filled in field by field has its point in the title.
  return [...new Set(FIELD.test(said[0] ?? '') || said.length === 0 ? [title, ...said] : said)];
}
