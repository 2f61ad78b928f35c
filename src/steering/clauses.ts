// A sentence as what it forbids and what it asks for. Each reader must account for every word of what it takes.
import { maskCode, replaceInProse, splitProse } from './code-spans';
import { inEnglish } from './japanese';
import { CONDITION, EXCEPTION, isAboutAPart } from './qualifiers';

/** One thing that is forbidden: "never edit or delete A or B" holds four. */
export interface Ban {
  /** In its plain form. Empty in "no `any`". */
  readonly verb: string;
  readonly object: string;
  /** Said with "by hand" or "directly", so that some other way is allowed. */
  readonly byHand: boolean;
}

export interface Clauses {
  readonly bans: readonly Ban[];
  /** The clauses that forbid nothing. */
  readonly others: readonly string[];
  /** Labels that name one part of the project, such as "Backend" or "In `src/core`". */
  readonly parts: readonly string[];
}

const BOUNDARY =
  /[;()]|[.!]+(?: |$)|: |:$|\s[-=]+>?\s|\s*[—–→]\s*|,? (?:and |but |so )(?=(?:never|do not|don't|no|always|must|should) )|, (?=(?:never|do not|don't|no|not|always|prefer|instead|it|they|this|even|ever|including|just|only)\b)|(?:,| and) (?=(?:use|run|edit|create|add) (?!.*\bor\b))|,? (?=(?:because|since|as (?:it|they|this)|so that|to (?:avoid|prevent|keep|ensure))\b)/gi;
const SUBJECT =
  '(?:(?:please|you|we|(?:the |ai |coding )?(?:agents?|ai|assistant)|claude(?: code)?|also|and|absolutely|strictly) )*';
const NEVER =
  "(?:(?:must|should|shall|may|will) (?:not|never)|mustn't|shouldn't|never(?:,? ever)?|(?:do not|don'?t)(?: ever)?|are not allowed to|no|zero|forbid|block|ban|disallow|stop)";
const ACTIVE = new RegExp(`^${SUBJECT}${NEVER} (.+)`, 'i');
const PASSIVE = new RegExp(`^(.*?) ?(?:${NEVER} be|(?:is|are) (?:never|not) to be) (.+)`, 'i');
const FORBIDDEN =
  /^(?:(?:the )?use of )?(.+?) (?:is |are )?(?:(?:strictly|completely|absolutely) )?(?:forbidden|prohibited|banned|disallowed|(?:not|never) (?:allowed|permitted))((?: in .+)?)$/i;
const OFF_LIMITS =
  /^(.+?) (?:is|are) (?:strictly )?(?:off[- ]limits|read[- ]only|immutable)$|^(?:leave|protect|keep (?:your )?hands off) (.+?)(?: alone| untouched)?$/i;
const BY_HAND = / ?\b(?:manually|by hand|directly|direct|manual|yourself|straight)\b| ?\bhand[- ](?=edit|modif|writ)/gi;
const EMPHASIS =
  /,? \b(?:ever|at all|anywhere|whatsoever|under any circumstances?|for any reason|at any time|again|please|allowed|permitted|in (?:this|the) (?:repo|repository|project|codebase)|without exception)\b/gi;

const VERBS: Record<string, string> = {
  edit: 'edit(?:s|ed|ing)?(?: to)?|modif(?:y|ied|ying|ications?)(?: to)?|chang(?:e[sd]?|ing)(?: to)?|touch(?:ed|ing)?|alter(?:ed|ing)?|updat(?:e|ed|ing)|overwrit(?:e|ten|ing)|rewrit(?:e|ten|ing)|write to|make (?:any )?(?:changes|edits) (?:to|in)',
  delete: 'delet(?:e|ed|ing)|remov(?:e|ed|ing)',
  use: 'us(?:e|ed|ing)(?: of)?|call(?:ed|ing)?|introduc(?:e|ing)|pass(?:ing)?|leav(?:e|ing)',
  import: 'import(?:ed|ing)?(?: from)?',
  run: 'run(?:ning)?|execut(?:e|ed|ing)|invok(?:e|ing)',
  create: 'creat(?:e|ed|ing)|add(?:ed|ing)?|writ(?:e|ing)|generat(?:e|ing)|put(?:ting)?|plac(?:e|ing)|sav(?:e|ing)',
  commit: 'commit(?:s|ted|ting)?|check in',
  push: 'push(?:es|ed|ing)?',
  'force-push': 'force[- ]?push(?:es|ed|ing)?',
  skip: 'skip(?:ped|ping)?|bypass(?:ed|ing)?|disabl(?:e|ed|ing)|comment(?:ing)? out|suppress(?:ing)?|silenc(?:e|ing)|turn off',
  weaken: 'weaken(?:ed|ing)?|loosen(?:ed|ing)?|relax(?:ed|ing)?',
  amend: 'amend(?:ed|ing)?',
  work: 'work(?:ing)?|develop',
  other:
    'read|renam(?:e|ed|ing)|mov(?:e|ed|ing)|merge|rebase|log|print(?! statement)|expose|share|stage|reorder|install|suggest',
};
const VERB_PATTERNS = Object.entries(VERBS).map(
  ([verb, forms]) => [verb, new RegExp(`^(?:${forms})(?: |$)`, 'i')] as const,
);
const QUALIFIER =
  / (?:in|inside|within|into|to|on|onto|for|from|with|as|at|when|while|if|during|before|after|that|which|where|outside|across|via|by|just|together|alone|unnecessarily|\w+ly)\b.*/i;

/** Undefined where the sentence has a condition or an exception, which no guard could honour. */
export function clausesOf(meant: string): Clauses | undefined {
  const text = inEnglish(meant.replaceAll('’', "'").replace(/\s+/g, ' ').trim());
  if (text.endsWith('?') || EXCEPTION.test(maskCode(text).replace(/\b(?:no|without) exceptions?\b/gi, '')))
    return undefined;
  const [bans, others, parts]: [Ban[], string[], string[]] = [[], [], []];
  const clauses = splitProse(
    replaceInProse(text, /(?<=^In `_+`),|(?<=\w)\(\)/g, '').replace(/^(In `[^`]+`) /, '$1: '),
    BOUNDARY,
  );
  for (const [index, clause] of clauses.entries()) {
    const isPlace = /^(?:in|inside|under|within) `[^`]+`$/i.test(clause);
    if (CONDITION.test(clause) && !isPlace && bans.length === 0) return undefined;
    const body = forbiddenBy(clause);
    if (body !== undefined) bans.push(...bansIn(body, clauses.slice(0, index)));
    else others.push(clause);
    if (body === undefined && (isPlace || (bans.length === 0 && index < clauses.length - 1 && isAboutAPart(clause))))
      parts.push(clause);
  }
  return { bans, others, parts };
}

/** What a clause forbids, in the active voice. */
function forbiddenBy(clause: string): string | undefined {
  const [, patient, done] = PASSIVE.exec(clause) ?? [];
  if (done)
    return /^(.*?)( (?:in|to|on|for|from|with) .*)?$/
      .exec(done)
      ?.slice(1)
      .join(patient ? ` ${patient}` : '');
  const [, stated, protectedOne] = OFF_LIMITS.exec(clause) ?? [];
  if (stated ?? (protectedOne && /^protect|hands off|(?:alone|untouched)$/i.test(clause)))
    return `edit ${stated ?? protectedOne}`;
  return ACTIVE.exec(clause)?.[1] ?? FORBIDDEN.exec(clause)?.slice(1).join('');
}

function bansIn(body: string, earlier: readonly string[]): Ban[] {
  const byHand = maskCode(body).search(BY_HAND) >= 0;
  const items = splitProse(
    replaceInProse(replaceInProse(body, BY_HAND, ' '), EMPHASIS, '').replace(/ +/g, ' '),
    /,? (?:or|and|nor|and\/or) |, | \/ |(?<=`)\/(?=`)|(?<=commit)\/(?=push)/gi,
  );
  // In "A or B in tests", the end may hold for A too.
  const last = items.at(-1) ?? '';
  const shared = /^(?:any|files?|anything)\b/i.test(last) ? undefined : QUALIFIER.exec(maskCode(last));
  const bans: Ban[] = [];
  let [verbs, isOpen] = [[''], false];
  for (const [index, item] of items.entries()) {
    const [verb, pattern] = VERB_PATTERNS.find(([, each]) => each.test(item)) ?? [];
    const own = pattern ? item.replace(pattern, '') : item;
    if (verb) verbs = isOpen ? [...verbs, verb] : [verb];
    isOpen = own === '' && index < items.length - 1;
    if (isOpen && verb !== 'force-push') continue;
    const ending = shared && item !== last && !QUALIFIER.test(maskCode(item)) ? last.slice(shared.index) : '';
    const isPronoun =
      /^(?:it|them|these|those|(?:this|these|that|those) (?:files?|folders?|director(?:y|ies))|)$/i.test(own);
    const objects = isPronoun && verbs.includes('edit') ? subjectsOf(earlier) : [(own + ending).trim()];
    bans.push(...verbs.flatMap((each) => objects.map((object) => ({ verb: each, object, byHand }))));
  }
  return bans;
}

/** What "it" stands for in "`dist/` is generated, so do not edit it". */
function subjectsOf(earlier: readonly string[]): string[] {
  const opening =
    /^(?:(?:the |all )?(?:generated )?(?:files|code|everything) (?:in|under) |the )?((?:`[^`]+`(?:,? and |, )?)+|\S+[/.]\S*)(?: (?:files?|folder|directory))?(?:$| (?:is|are) )/i;
  const [only, another] = earlier.flatMap((clause) => opening.exec(clause)?.[1] ?? []);
  return only && !another ? splitProse(only, /,? and |, /g) : [];
}
