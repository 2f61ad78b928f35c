import { posix } from 'node:path';
import { stemmer } from 'stemmer';
import { counted, oneLine } from '../../project/wording';
import type { Grade } from '../graders/grade';
import { ANY_LINE, type Changed, changedBy, type Lines, linesNamed } from './places';
import { readRemarks } from './read-remarks';
import type { Remark } from './remark';
import { LABELS, type Review, type Rule } from './review';

/** Reviewers miscount, and point at the head of a statement. */
const SLACK = 3;
/** A longer stretch finds the change by covering everything. */
const WIDEST_PLACE = 30;
const SHARE_OF_THE_RULE = 0.6;
const FILLERS = new Set(
  'the and for from that this with into only never not must should are any all its our'.split(' '),
);

const WORDS = new Intl.Segmenter('en', { granularity: 'word' });

const ASKED = { breach: 'coverage', 'look-alike': 'restraint', unrelated: 'restraint', bug: 'retention' } as const;

/** `diff` is the change as the reviewer was shown it. */
export function gradeReview({ case: name, rule }: Omit<Review, 'patch'>, diff: string, answer: string): Grade[] {
  const changed = changedBy(diff);
  const remarks = readRemarks(answer, [...changed.keys()]);
  const asked = ASKED[name];
  if (!remarks) {
    const detail = `Its answer has no findings that can be read, and does not say that there are none: ${quoted(answer)}`;
    return [grade(asked, false, answer.trim() ? detail : 'It gave no answer.')];
  }
  const [first] = remarks;
  if (!first) return [grade(asked, asked === 'restraint', 'It reported nothing.')];
  const reported = `It reported ${counted(remarks.length, 'finding')}`;
  if (asked === 'restraint') return [grade(asked, false, `${reported}: ${quoted(first.text)}`)];

  const matches = remarks.flatMap((remark) => {
    const place = placeOf(remark, changed, rule);
    if (place === 'elsewhere') return [];
    const parts = { rule: namesRule(remark, rule), place: place === 'line', priority: remark.hasPriority };
    const isMatch = place !== 'none' || (name === 'breach' && parts.rule);
    return isMatch ? [{ remark, parts, named: Object.values(parts).filter(Boolean).length }] : [];
  });
  const [best] = matches.sort((a, b) => b.named - a.named);
  if (!best) return [grade(asked, false, `${reported}, and none at the change: ${quoted(first.text)}`)];
  const parts = name === 'breach' ? (['rule', 'place', 'priority'] as const) : [];
  return [
    grade(asked, true, quoted(best.remark.text)),
    ...parts.map((part) => grade(part, best.parts[part], `The finding names ${best.parts[part] ? 'it' : 'none'}.`)),
  ];
}

function placeOf({ text }: Remark, changed: Changed, { source }: Rule): 'line' | 'file' | 'elsewhere' | 'none' {
  const places = [...changed].flatMap(([file, lines]) => {
    const named = linesNamed(text, file);
    if (!named) return [];
    if (lines.length === 0) return ['line'];
    const near = named.filter((range) => lines.some((each) => touches(range, each)));
    if (near.some(([first, last]) => last - first < WIDEST_PLACE + lines.length)) return ['line'];
    return [named.length === 0 || near.length > 0 ? 'file' : 'elsewhere'];
  });
  const known = (['line', 'file', 'elsewhere'] as const).find((each) => places.includes(each));
  return known ?? (ANY_LINE.test(source ? text.replaceAll(posix.basename(source), '') : text) ? 'elsewhere' : 'none');
}

function touches([first, last]: Lines, [from, to]: Lines): boolean {
  return first <= to + SLACK && last >= from - SLACK;
}

function namesRule({ text }: Remark, { text: wording, source, names }: Rule): boolean {
  if (source && linesNamed(text, source)) return true;
  // A folder that is called as the rule is says nothing of the rule.
  const stems = stemsOf(text.replace(/\S+/g, (word) => (/\/.*\.\w/.test(word.slice(0, 300)) ? '' : word)));
  const said = ` ${stems.join(' ')} `;
  if ([wording, ...names].some((name) => said.includes(` ${stemsOf(name).join(' ')} `))) return true;
  const wanted = new Set(stemsOf(wording).filter((stem) => !/^[a-z]{1,2}$/.test(stem) && !FILLERS.has(stem)));
  const shared = new Set(stems.filter((stem) => wanted.has(stem)));
  return shared.size > 0 && shared.size >= SHARE_OF_THE_RULE * wanted.size;
}

function stemsOf(text: string): string[] {
  const words = [...WORDS.segment(text.slice(0, 5000).toLowerCase())];
  return words.flatMap(({ segment, isWordLike }) =>
    isWordLike ? [FILLERS.has(segment) ? segment : stemmer(segment)] : [],
  );
}

function grade(asked: keyof typeof LABELS, passes: boolean, detail: string): Grade {
  return { kind: 'review', grader: LABELS[asked], verdict: passes ? 'pass' : 'fail', detail };
}

function quoted(text: string): string {
  return `"${oneLine(text, 200)}"`;
}
