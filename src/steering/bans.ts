// The verbs and objects of one forbidding clause.
import { maskCode, replaceInProse, splitProse } from './code-spans';

/** One thing that is forbidden: "never edit or delete A or B" holds four. */
export interface Ban {
  /** One of the keys of `VERBS`. Empty in "no `any`". */
  readonly verb: string;
  readonly object: string;
  /** Said with "by hand" or "directly", so that some other way is allowed. */
  readonly byHand: boolean;
}

const VERBS: Record<string, string> = {
  edit: 'edit(?:s|ed|ing)?(?: to)?|modif(?:y|ie[ds]|ying|ications?)(?: to)?|chang(?:e[sd]?|ing)(?: to)?|touch(?:e[ds]|ing)?|alter(?:ed|ing)?|updat(?:e[ds]?|ing)|overwr(?:ite|itten|iting|ote)|rewr(?:ite|itten|iting|ote)|write to|make (?:any )?(?:changes|edits) (?:to|in)',
  delete: 'delet(?:e[ds]?|ing)|remov(?:e[ds]?|ing)',
  use: 'us(?:e[ds]?|ing)(?: of)?|call(?:ed|ing)?|introduc(?:e|ing)|pass(?:ing)?|leav(?:e|ing)|left',
  import: 'import(?:ed|ing)?(?: from)?',
  run: 'run(?:ning)?|ran|execut(?:e|ed|ing)|invok(?:e|ing)',
  create:
    'creat(?:e[ds]?|ing)|add(?:ed|ing)?|writ(?:e|ing|ten)|wrote|generat(?:e|ing)|put(?:ting)?|plac(?:e|ing)|sav(?:e|ing)',
  commit: 'commit(?:s|ted|ting)?|check in',
  push: 'push(?:es|ed|ing)?',
  'force-push': 'force[- ]?push(?:es|ed|ing)?',
  skip: 'skip(?:ped|ping)?|bypass(?:ed|ing)?|disabl(?:e|ed|ing)|comment(?:ing)? out|suppress(?:ing)?|silenc(?:e|ing)|turn off',
  weaken: 'weaken(?:ed|ing)?|loosen(?:ed|ing)?|relax(?:ed|ing)?',
  amend: 'amend(?:ed|ing)?',
  work: 'work(?:ing)?|develop',
  rename: 'renam(?:e|ed|ing)',
  move: 'mov(?:e|ed|ing)',
  ...Object.fromEntries(
    'read merge rebase log expose share stage reorder install suggest'.split(' ').map((verb) => [verb, verb]),
  ),
};
const VERB_PATTERNS = Object.entries(VERBS).map(
  ([verb, forms]) => [verb, new RegExp(`^(?:${forms})(?: |$)`, 'i')] as const,
);

const BY_HAND = / ?\b(?:manually|by hand|directly|direct|manual|yourself|straight)\b| ?\bhand[- ](?=edit|modif|writ)/gi;
const EMPHASIS =
  /,? \b(?:ever|at all|anywhere|whatsoever|under any circumstances?|for any reason|at any time|again|please|allowed|permitted|in (?:this|the) (?:repo|repository|project|codebase)(?=$|,| or | and )|without exception)\b/gi;
const NEXT_ITEM = /,? (?:or|and|nor|and\/or) |, | \/ |(?<=`)\/(?=`)|(?<=commits?)\/(?=push)/gi;
const PREPOSITION =
  '(?:in|inside|within|under|into|to|on|onto|for|from|with|as(?! any\\b)|at|when|while|if|during|before|after|that|which|where|outside|across|via|by|just|together|alone|\\w+ly)';
const QUALIFIER = new RegExp(` ${PREPOSITION}(?![\\w-]).*`, 'i');
const UP_TO_LAST_PREPOSITION = new RegExp(`^(?:.* )?${PREPOSITION} `, 'i');

/** The verb with which some words start, and the rest of them. */
export function splitVerb(words: string): [verb: string | undefined, rest: string] {
  const [verb, pattern] = VERB_PATTERNS.find(([, each]) => each.test(words)) ?? [];
  return [verb, pattern ? words.replace(pattern, '') : words];
}

export function bansIn(body: string): Ban[] {
  const byHand = maskCode(body).search(BY_HAND) >= 0;
  const plain = replaceInProse(replaceInProse(body, BY_HAND, ' '), EMPHASIS, '').replace(/ +/g, ' ');
  const items = splitProse(plain, NEXT_ITEM);
  // In "A or B in tests", the end may hold for A too.
  const last = items.at(-1) ?? '';
  const shared = /^(?:any )?(?:files?|anything)\b/i.test(last) ? null : QUALIFIER.exec(maskCode(last));
  const bans: Ban[] = [];
  let [verbs, isOpen, opening] = [[''], false, ''];
  for (const [index, item] of items.entries()) {
    const [verb, own] = splitVerb(item);
    const later = items.slice(index + 1).join(' ');
    // In "by doing A or doing B", B is one more way, and no ban of its own.
    if (verb && opening !== '' && /^\w+ing /.test(item)) continue;
    if (verb) [verbs, opening] = [isOpen ? [...verbs, verb] : [verb], ''];
    // A verb waits for its object, though "force-push" is complete unless a branch follows.
    isOpen =
      own === '' && later !== '' && (verb !== 'force-push' || /branch|main|master|shared|publi|pushed/i.test(later));
    if (isOpen) continue;
    // In "to A or B", B takes A's place after the preposition.
    const ownOpening = UP_TO_LAST_PREPOSITION.exec(maskCode(own))?.[0].length ?? 0;
    const words = ownOpening > 0 ? own : opening + own;
    if (ownOpening > 0) opening = own.slice(0, ownOpening);
    // After a whole statement, as in "no route accepts A or B", B belongs to that statement.
    if (!verb && opening === '' && maskCode(splitVerb(items[index - 1] ?? '')[1]).split(' ').length > 3) break;
    const ending = shared && later !== '' && opening === '' ? last.slice(shared.index) : '';
    bans.push(...verbs.map((each) => ({ verb: each, object: (words + ending).trim(), byHand })));
  }
  return bans;
}
