// What a rule says, in a form in which two wordings of it come out equal.
import { termsOf } from '../misses/similar';
import { splitVerb } from './bans';
import { ADVICE, clausesOf, LONGEST_RULE } from './clauses';
import { maskCode } from './code-spans';
import { conventionsCalled } from './named-conventions';
import { MANAGER_FAMILIES, managerChosenBy } from './package-manager';
import { NEGATION } from './qualifiers';

export interface Claim {
  /** Equal for two claims about the same act in the same place. */
  readonly topic: string;
  readonly forbids: boolean;
  /** Which of several options that rule each other out, or which number. */
  readonly choice: string;
  /** Otherwise it may be a heading or a description, which nothing can contradict or break. */
  readonly isOrder: boolean;
  /** The terms of the act itself, without its time, place or choice. */
  readonly terms: readonly string[];
}

const OPTIONS = [
  ...MANAGER_FAMILIES,
  ['tabs', 'spaces'],
  ['single', 'double'],
  ['jest', 'vitest', 'mocha'],
  ['english', 'japanese'],
].map((family) => family.flatMap((option) => [...termsOf(option)]));
const FILLER = termsOf(
  `always must should shall please you we your our all any every each be are do make sure ensure remember only use
  directly ever folder directory branch under inside at into statements calls instead
  必ず 常に する こと ください くだ さい ます`,
);
const NEGATIVE =
  /^(?:\w+ )?(?:(?:must|should) (?:not|never)|never|do not|don['’]?t|no|avoid)\b|(?:し?ない(?:こと|でください)?|は?禁止)[。.]?$/i;
/** Without such words, a number or an option is only mentioned. */
const LIMIT = /\b(?:max(?:imum)?|minimum|limit|under|below|at (?:most|least)|exceed|indent\w*|width|length)\b/i;
const CHOOSES = /^ *(?:\w+ )?(?:use|run|indent|write|respond|reply|answer)\b|^ *(?:npm|pnpm|yarn|pip)$/i;
const COMMANDS =
  /\b(?:always|must|should)\b|(?:^|[:,] )(?:please )?(?:use|run|add|write|update|create|keep|make|ask|check|verify|confirm|follow|read|include|ensure|put|commit|push|indent|reply|respond|answer|limit|remove|delete|edit|mock|squash|rebase|settle|explain|show|state|tell|report|wait|search|reuse|fix) \S|(?:する|こと|ください|ます|使う)[。.]?$/i;
/** "`make test` - Run the tests" tells what a command does. */
const COMMAND_LISTING = /(?:^|: )(?:`[^`]+`|[a-z]\S* \S+) [-–—] [A-Z]/;
const ORDER = /\b(before|after|without|unless|except|when|if|over|than|until)\b/i;

/** The stems of some words, with each verb in one form for all that mean it. */
export function stemsOf(words: string): string[] {
  const plain = words
    .replace(
      /\bfiles? (?:in|under)\b|(?<=`|migration) files?\b|\b(?:old|existing|applied) (?=migration)|(?<=\w)_(?=\w)/gi,
      '',
    )
    .replace(/force[- ]push\w*|(?:(?:run|ran) )?`?(?:git )?push (?:--force|-f)(?![\w-])/gi, 'forcepush')
    .replace(/(?<![\w./-])[a-z]+(?![\w/-]|\.\w)/gi, (word) => splitVerb(word)[0] ?? word);
  return [...termsOf(plain)].filter((term) => !FILLER.has(term));
}

export function rivalOptionsOf(choice: string): string[] {
  return OPTIONS.find((family) => family.includes(choice))?.filter((option) => option !== choice) ?? [];
}

export function isOrder(sentence: string): boolean {
  return claimsOf(sentence).some((claim) => claim.isOrder);
}

export function claimsOf(sentence: string): Claim[] {
  if (sentence.length > LONGEST_RULE || (COMMAND_LISTING.test(sentence) && !NEGATION.test(sentence))) return [];
  const clauses = clausesOf(sentence);
  // A ban before a colon may be a heading, which all the sentences under it share.
  const afterBan = /\b(?:never|not|no)\b[^:]*: (.*)/i.exec(maskCode(sentence))?.[1];
  if (!clauses || clauses.hasPreamble || (afterBan !== undefined && !ADVICE.test(afterBan)))
    return claimed(sentence.replace(NEGATIVE, ''), NEGATIVE.test(maskCode(sentence)));
  const { bans, others, parts } = clauses;
  const where = parts.flatMap(stemsOf).join(' ');
  const manager = managerChosenBy(others);
  const forbidden = bans.flatMap(({ verb, object }) => {
    const convention = /^(?:use|create|commit|)$/.test(verb) ? conventionsCalled(object)[0] : undefined;
    const term = convention && `#${convention.name}`;
    return term
      ? [{ topic: `${where}:${term}`, forbids: true, isOrder: true, choice: '', terms: [term] }]
      : claimed(`${verb} ${object}`, true, where);
  });
  // Beside a ban, only advice is a claim of its own: the rest gives a reason.
  const asked = others.filter((clause) => !parts.includes(clause) && (bans.length === 0 || ADVICE.test(clause)));
  const wanted = manager
    ? `use ${manager}`
    : asked.map((clause) => clause.replace(/ (?:instead of|rather than) .*/, '')).join(' ');
  const convention = conventionsCalled(wanted.replace(/^(?:always )?use /i, ''))[0];
  if (convention && ADVICE.test(wanted))
    return [
      ...forbidden,
      { topic: `${where}:#${convention.name}`, forbids: false, isOrder: true, choice: '', terms: [] },
    ];
  return [...forbidden, ...claimed(wanted.replace(NEGATIVE, ''), NEGATIVE.test(maskCode(wanted)), where)];
}

function claimed(words: string, forbids: boolean, where = ''): Claim[] {
  // Order counts only across a word such as "before".
  const stretches = words.split(ORDER).map(stemsOf);
  const all = stretches.flat();
  const familyOf = (term: string) =>
    /^\d+$/.test(term)
      ? LIMIT.test(words)
        ? 'number'
        : undefined
      : CHOOSES.test(words)
        ? OPTIONS.find((family) => family.includes(term))?.join('|')
        : undefined;
  const [choice = '', another] = all.filter(familyOf);
  const slot = (term: string) => (term === choice && !another ? `(${familyOf(term)})` : term);
  const topic = `${where}:${stretches.map((terms) => terms.map(slot).sort().join(' ')).join(',')}`;
  const terms = (stretches[0] ?? []).filter((term) => slot(term) === term);
  return all.length > 0
    ? [{ topic, forbids, isOrder: forbids || COMMANDS.test(words), choice: another ? '' : choice, terms }]
    : [];
}
