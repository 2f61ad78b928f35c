import path from 'node:path';
import { MisslogError } from '../project/errors';
import { type FileEdit, planFile } from '../project/plan';
import type { Project } from '../project/project';
import { endOfLine, FRONT_MATTER } from './bullets';
import { FILE_STEM, sectionIn } from './lessons-section';
import { asMarkdown, plainLine, ruleText } from './rule-text';

/** Offsets into a file's text as `readText` gives it. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

const CITATION = /^[ \t]*\(miss(?:es)? #\d[^()\r\n]*\)/;
/** What is left of a line that says nothing: its quote marks, bullet, number, check box and emphasis. */
const EMPTIED = /^[\s>]*(?:(?:[-*+]|\d+[.)])(?:\s+\[[ xX]\])?)?[\s*_.]*$/;

/** `text` is plain text. Where it holds the old sentence word for word, up to any citation, that part keeps its markup. */
export function rewriteRule(project: Project, file: string, span: Span, text: string): FileEdit[] {
  return planSentences(project, file, [span], (whole) => {
    const old = whole.slice(span.start, span.end).replace(/(?<=\S)\s*\(miss(?:es)? #\d[^]*$/, '');
    const line = plainLine(text);
    const at = line.indexOf(plainLine(old));
    // In a table, a pipe would end the cell, even within code.
    const isCell = /^[\s>]*\|/.test(whole.slice(startOfLine(whole, span.start), span.start));
    const fitted = (words: string) => (isCell ? words.replaceAll('|', '\\|') : words);
    const lead = at > 0 ? ruleText(line.slice(0, at)) + (line[at - 1] === ' ' ? ' ' : '') : '';
    const written =
      at < 0 ? fitted(ruleText(line)) : fitted(lead) + old + fitted(asMarkdown(line.slice(at + plainLine(old).length)));
    return whole.slice(0, span.start) + written + whole.slice(span.end);
  });
}

/** Takes along the sentence's citation, a bullet or a section of ours that is then empty, and a file that held no more. */
export function removeRule(project: Project, file: string, ...spans: Span[]): FileEdit[] {
  return planSentences(project, file, spans, (whole) => {
    const text = spans.toSorted((a, b) => b.start - a.start).reduce(withoutSentence, whole);
    const section = sectionIn(text);
    if (!section || section.blocks.length > 0) return text;
    const rest = withoutLines(text, section.heading.from, section.heading.to - 1);
    const isOurs = path.basename(file).startsWith(FILE_STEM);
    return (isOurs ? rest.replace(FRONT_MATTER, '') : rest).trim() === '' ? null : rest;
  });
}

function planSentences(
  project: Project,
  file: string,
  spans: readonly Span[],
  change: (text: string) => string | null,
) {
  return planFile(project, file, (text) => {
    if (
      text === null ||
      spans.some(({ start, end }) => start < 0 || end > text.length || text.slice(start, end).trim() === '')
    )
      throw new MisslogError(`${file} no longer has that sentence. Try again.`);
    return change(text);
  });
}

function withoutSentence(text: string, { start, end: sentenceEnd }: Span): string {
  const end = sentenceEnd + (CITATION.exec(text.slice(sentenceEnd))?.[0].length ?? 0);
  const [head, tail] = [text.slice(startOfLine(text, start), start), text.slice(end, endOfLine(text, end))];
  if (!EMPTIED.test(head + tail)) {
    const [before, after] = [text.slice(0, start), text.slice(end).replace(/^[ \t]+/, '')];
    return (tail.trim() === '' ? before.replace(/(?<![ \t])[ \t]+$/, '') : before) + after;
  }
  // A bullet that goes on in the next line keeps its mark.
  const next = endOfLine(text, end);
  const runsOn = /[-*+.)]\s/.test(head) && /^[ \t]+(?![-*+][ \t]|\d+[.)][ \t]|```|~~~)(?=\S)/.exec(text.slice(next));
  return runsOn ? text.slice(0, start) + text.slice(next + runsOn[0].length) : withoutLines(text, start, end);
}

/** Where the lines were a block of their own, one of the blank lines around them goes too. */
function withoutLines(text: string, start: number, end: number): string {
  const [before, after] = [text.slice(0, startOfLine(text, start)), text.slice(endOfLine(text, end))];
  const blankAfter = /^[ \t]*(?:\r\n|\n|\r|$)/.exec(after)?.[0];
  if (blankAfter === undefined) return before + after;
  if (before.trim() === '') return before + after.slice(blankAfter.length);
  const previous = startOfLine(before, before.replace(/(?:\r\n|\n|\r)$/, '').length);
  return (before.slice(previous).trim() === '' ? before.slice(0, previous) : before) + after;
}

/** A byte order mark belongs to no line. */
function startOfLine(text: string, offset: number): number {
  const before = text.slice(0, offset);
  return Math.max(before.lastIndexOf('\n'), before.lastIndexOf('\r'), text.startsWith('\uFEFF') ? 0 : -1) + 1;
}
