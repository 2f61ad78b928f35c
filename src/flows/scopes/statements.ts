// What a Markdown file tells an agent, line by line.
import { parser } from '@lezer/markdown';
import { HEADING, isOurHeading, sectionIn } from '../../rules/lessons-section';
import { lineAt } from '../../project/lines';
import { type Attribution, attributionIn } from './attribution';

export interface Statement {
  /** One line as it is written, without its comments. */
  readonly text: string;
  readonly path: string;
  readonly line: number;
  readonly learned?: Attribution;
}

export const LIST_MARK = /^\s*(?:[-*+]|\d+[.)])\s+(?:\[[ xX]\]\s+)?/;

/** Blank lines are among them, so that joining them gives the text. */
export function statementsIn(path: string, markdown: string): Statement[] {
  const text = markdown.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
  const written = text.split('\n');
  return withoutComments(text)
    .split('\n')
    .map((line, index) => ({
      text: line.trimEnd(),
      path,
      line: index + 1,
      learned: attributionIn(written[index] ?? ''),
    }))
    .filter((statement) => !isOurHeading(statement.text));
}

/** The rules that Misslog wrote into a steering file, wherever a person has moved the learned ones. */
export function lessonsIn(path: string, markdown: string): Statement[] {
  if (!markdown.includes(HEADING) && !attributionIn(markdown)) return [];
  const blocks = sectionIn(markdown)?.blocks.filter(({ name }) => name === 'BulletList') ?? [];
  const ranges = blocks.map(({ from, to }) => [lineAt(markdown, from), lineAt(markdown, to - 1)] as const);
  return statementsIn(path, markdown).filter(
    ({ text, line, learned }) => text && (learned ?? ranges.some(([first, last]) => first <= line && line <= last)),
  );
}

export function textOfStatements(statements: readonly Statement[]): string {
  return statements
    .map(({ text }) => text)
    .join('\n')
    .replace(/\n{3,}/g, '\n\n')
    .trim();
}

/** Every line keeps its number. A comment in code is code. */
function withoutComments(text: string): string {
  if (!text.includes('<!--')) return text;
  let [kept, done] = ['', 0];
  parser.parse(text).iterate({
    enter({ name, from, to }) {
      if (!name.startsWith('Comment')) return;
      kept +=
        text.slice(done, from) +
        text.slice(from, to).replace(/<!--[^]*?(?:-->|$)/g, (comment) => comment.replace(/[^\n]/g, ''));
      done = to;
    },
  });
  return kept + text.slice(done);
}
