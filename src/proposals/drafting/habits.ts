import { projectScripts } from '../../setup/detect-checks';
import type { Case, Idea } from './case';
import { draftCheck } from './verifying';

const DOCS = '(?:readme|docs?|documentation|comments?|notes?|warning)';

/** Misses of judgement. Each has the words that people use for it, its rule, and why no machine can tell. */
const HABITS: [said: RegExp, rule: string, reason: string][] = [
  [
    new RegExp(
      `\\b${DOCS}\\b.{0,60}\\b(?:(?:as|was) (?:the|a|its) (?:\\w+ )?(?:fix|solution)|(?:instead of|rather than|in place of|without) (?:\\w+ ){0,2}(?:fix|solv|chang)|(?:called|calls) (?:it|that) (?:a fix|fixed))|\\b(?:fix\\w*|solution)\\W.{0,30}\\b(?:only|just|merely|by)\\b.{0,30}\\b${DOCS}\\b|\\bby documenting\\b|\\b(?:fix|solution)\\W? (?:was|is) .{0,30}\\b${DOCS}\\b|\\b${DOCS}\\b\\S* (?:and|then) (?:called|said|declared|claimed)\\b.{0,20}\\bfixed|\\bdocumented\\b.{0,40}\\b(?:instead of|rather than)|README.{0,20}(?:だけ|のみ)`,
      'i',
    ),
    'A line in the docs is not a fix. Remove the cause in the code or its configuration, and show that the problem is gone. If you cannot, say so.',
    'Whether a change to the docs is the whole job depends on the request',
  ],
  [
    /\bscope\b.{0,30}\b(?:not|n.t|never|un)\s?(?:settled|agreed|clear|confirmed|defined)|\b(?:before|without|not|n.t|never)\b.{0,30}\b(?:settl|agree|clarif|confirm|pinn|nail|align|ask)\w*.{0,30}\b(?:scope|requirements?|plan|approach|spec|questions?|what (?:I|we|was))|\b(?:jump|dove|dived|rush|went straight)\w*.{0,20}\b(?:cod|implement)|\b(?:scope|requirements?|spec)\b.{0,20}\b(?:unclear|open|vague|ambiguous|undecided)|\bbefore\b.{0,15}\b(?:scope|requirements)|\b(?:guess|assum)\w*.{0,40}\b(?:requirements?|ask)|確認(?:せず|しないで).{0,8}実装/i,
    'Settle the scope before you write code: say what you will and will not change, and ask about whatever the request leaves open.',
    'Whether the scope was settled shows only in the conversation',
  ],
  [
    /^\W*(?:it |the agent )?also \w+|\b(?:unrelated|unrequested|unasked|out of scope|scope creep|over-?engineer\w*|gold-?plat\w*|drive-by|more than (?:I |was |we )?asked|(?:nobody|no one) asked|(?:not|n.t|never) (?:been )?ask(?:ed)? for|only asked|nothing to do with|when I (?:only )?asked for|task was (?:only )?about|while (?:it was )?at it)\b|\b(?:refactor|reformat|rewr[io]t|renam)\w*.{0,20}\b(?:whole|entire|half|all)\b|頼んで(?:い)?ない|余計な/i,
    'Change only what the request needs. If you see something else worth changing, say so and leave it as it is.',
    'Whether a change was asked for depends on the request',
  ],
  [
    /\b(?:symptoms?|work-?around|band-?aid|papered over|special-cased)\b|\bhard-?coded\b.{0,40}\b(?:pass|expected|test)/i,
    'Find the cause before you fix anything, and do not work round it or write the expected answer in.',
    'A workaround looks like any other change',
  ],
  [
    /\b(?:made up|invented|hallucinat\w+|non-?existent)\b|\b(?:api|function|method|flag|option|package)\b.{0,20}\b(?:does|did) ?n.?o?t exist/i,
    'Look a name up in the code or its docs before you use it. If you cannot find it, say so.',
    'A made-up name reads like a real one',
  ],
];

const DUPLICATED =
  /\b(?:duplicat\w+|re-?implement\w*|re-?invent\w*|copy-?\W?past\w+|copied|(?:second|third|another) (?:copy|version|implementation))\b|\b(?:its own|own|new|another|second)\b.{0,40}\b(?:already (?:exist|ha[dvs])|existing)|\binstead of (?:re-?)?using\b.{0,20}\b(?:existing|our|the \w+ (?:helper|one))|重複|再実装/i;

export function draftForHabit(known: Case): Idea | undefined {
  const [, rule, reason] = HABITS.find(([said]) => said.test(known.miss.what)) ?? [];
  return rule ? { rule, reason } : undefined;
}

/** A project that has a finder of copied code gets it as a check. */
export function draftForDuplicates(known: Case): Idea | undefined {
  if (!DUPLICATED.test(known.miss.what)) return undefined;
  const rule = 'Before you write a function, search the project for one that does the job, and reuse or extend it.';
  const finder = projectScripts(known.project).find((run) => /cpd|\bdup(?:es?|licat\w+)?\b/.test(run));
  return finder
    ? { ...draftCheck(known, finder, ''), rule }
    : { rule, reason: 'Code that does the same job may share no line with the original' };
}
