// What a sentence asks for, as terms that survive a change of wording.
import { overlap } from '../../inbox/topic';
import { termsOf } from '../../misses/similar';
import { isOrder } from '../../steering/claims';

/** Words of any request, of praise and of complaint. They say nothing of what is wanted. */
const FRAME = termsOf(
  `i you we me my your our us they them there here these those what why how when where which so but if then than as at by
  from up out into about all any some only just also too very now yet still always ever do does did done be been being am
  are have will would should could must can please ok okay yes thanks thank s t m d re ve ll let get see look make need want
  try use keep one more much bit little really add include mention list put write say state give show note cover describe
  section part line paragraph heading check first before start begin sure remember forgot forget missing prefer like rather
  good great nice fine lgtm perfect better bad wrong right correct redo retry rerun fix approve accept stop go ahead work
  sorry each every using time next version earlier comment got fits seems think quite another over
  ください くだ さい です ます する して しま こと もの 追加 確認 まず 先 書 いて これ それ もう 一度 やり直 お願い`,
);

/** What follows in the clause is not wanted. */
const NEGATOR =
  /\b(?:not|no|never|without|avoid|drop|remove|delete|skip|omit|less|fewer|leave out|instead of|rather than|in place of|stop(?= \w+ing))\b|\b\w+n['’]t\b/i;
const NEGATED_CLAUSE = /ないで|しない|不要|削除|禁止|いらない/;
const DOUBLE_NEGATION = /\b(?:do not|don['’]t|never) (?:forget|skip|omit|leave out)\b|\b(?:did not|didn['’]t)\b/gi;
const SHORTER = /\btoo (?:long|verbose|wordy)\b|\b(?:short(?:e[rn])?|concise)\b/gi;
/** A number, a path or an identifier. */
const PARTICULAR = /\d+|[\w-]+(?:[./_]\w+)+|\b[a-z]+[A-Z]\w*/g;
const ALIKE = 0.7;
const ASKS =
  /^(?:please |always |first,? )*(?:add|ask|avoid|be|check|describe|do|don['’]t|drop|explain|give|grep|include|keep|leave|list|look|make|mention|name|never|prefer|put|read|remove|run|say|search|show|skip|start|state|use|verify|write)\b|^please\b|^stop \w+ing\b|^I\S* (?:\S+ ){0,2}(?:prefer|like|want|need|rather|expect|hate|dislike)\b|(?:して|ください|こと)[。.]?$/i;

export type Gist = ReadonlySet<string>;

/** A term that is not wanted starts with "!", so that opposites have nothing in common. */
export function gistOf(text: string): Gist {
  const clauses = text
    .replace(DOUBLE_NEGATION, ' ')
    .replace(SHORTER, 'short')
    .split(/[,;.!?](?=["”]?(?:\s|$))|[、。]|\bbut\b/);
  return new Set(
    clauses.flatMap((clause) => {
      const [wanted = '', ...unwanted] = NEGATED_CLAUSE.test(clause) ? ['', clause] : clause.split(NEGATOR);
      return [...contentOf(wanted), ...contentOf(unwanted.join(' ')).map((term) => `!${term}`)];
    }),
  );
}

export function isRequest(sentence: string): boolean {
  return ASKS.test(sentence) || isOrder(sentence);
}

export function contentOf(text: string): string[] {
  return [...termsOf(text)].filter((term) => !FRAME.has(term));
}

export function particularsOf(text: string): string {
  return [...new Set(text.replace(/\b(?:e\.g|i\.e)\./g, '').match(PARTICULAR))].sort().join(' ').toLowerCase();
}

export function isAlike(a: Gist, b: Gist): boolean {
  return overlap(a, b) >= ALIKE;
}

export function isWithin(part: Gist, whole: Gist): boolean {
  return part.size > 0 && [...part].filter((term) => whole.has(term)).length >= ALIKE * part.size;
}

export function sentencesOf(line: string): string[] {
  return line.split(/(?<!\b(?:e\.g|i\.e|vs)\.)(?<=[.!?])\s+|(?<=[。！？])/).filter((sentence) => sentence.trim());
}
