// A sentence as what it forbids and what it asks for. Each reader must account for every word of what it takes.
import { AGENT_WORDS } from '../agents/agents';
import { type Ban, bansIn } from './bans';
import { maskCode, replaceInProse, splitProse } from './code-spans';
import { inEnglish } from './japanese';
import { hasException, isAboutAPart, isCondition } from './qualifiers';

export interface Clauses {
  readonly bans: readonly Ban[];
  /** The clauses that forbid nothing. */
  readonly others: readonly string[];
  /** Labels that name one part of the project, such as "Backend" or "In `src/core`". */
  readonly parts: readonly string[];
  /** A statement comes before the first ban, and may be what the ban is about. */
  readonly hasPreamble: boolean;
}

export const ADVICE =
  /^(?:(?:always|instead|just|only),? )*(?:use|run|prefer|edit|create|add|regenerate|write|change|update|open|fix)\b/i;

/** Nobody states a rule at this length, and some patterns take quadratic time. */
export const LONGEST_RULE = 600;

const BOUNDARY =
  /[;()]|[.!]+(?: |$)|: |:$|\s[-=]+>?\s|\s*[—–→]\s*|,? (?:and |but |so )(?=(?:never|do not|don't|no|always|must|should) )|, (?=(?:never|do not|don't|no|not|always|prefer|instead|it|they|this|even|ever|including|just|only)\b)|(?:,| and) (?=(?:use|run|edit|create|add) (?!.*\bor\b))|,? (?=(?:because|since|as (?:it|they|this)|so that|to (?:avoid|prevent|keep|ensure))\b)|(?<=^(?:in|inside|under|within) (?:`_+`|\S+\/\S*)), /gi;
const SUBJECT = `(?:(?:please|you|we|(?:the |ai |coding )?(?:agents?|ai|assistant)|${AGENT_WORDS}|also|and|absolutely|strictly) )*`;
const NEVER =
  "(?:(?:must|should|shall|may|will) (?:not|never)|mustn't|shouldn't|never(?:,? ever)?|(?:do not|don'?t)(?: ever)?|are not allowed to|no|zero|forbid|block|ban|disallow|stop)";
const ACTIVE = new RegExp(`^${SUBJECT}${NEVER} (.+)`, 'i');
const PASSIVE = new RegExp(
  `^(.*?) ?(?:${NEVER} be|(?:is|are) (?:never|not) to be) (.+?)( (?:in|to|on|for|from|with) .*)?$`,
  'i',
);
const FORBIDDEN =
  /^(?:(?:the )?use of )?(.+?) (?:is |are )?(?:(?:strictly|completely|absolutely) )?(?:forbidden|prohibited|banned|disallowed|(?:not|never) (?:allowed|permitted))((?: in .+)?)$/i;
const OFF_LIMITS =
  /^(.+?) (?:is|are) (?:strictly )?(?:off[- ]limits|read[- ]only|immutable)$|^(?:protect|keep (?:your )?hands off) (.+)|^leave (.+) (?:alone|untouched)$/i;
const USES = /^(?:always )?use (?:(?!(?:for|in|when|with|on|to) )\S+(?: |$)){1,5}$/i;
const PLACE = /^(?:in|inside|under|within) (?:`[^`]+`|\S+\/\S*)$/i;
const PRONOUN = /^(?:it|them|these|those|(?:this|these|that|those) (?:files?|folders?|director(?:y|ies))|)$/i;
const NAMES = '((?:`[^`]+`(?:,? (?:and|or) |, )?)+';
const SUBJECT_NAMES = new RegExp(
  `^(?:(?:the |all )?(?:generated )?(?:files|code|everything) (?:in|under) |the )?${NAMES}|\\S+[/.]\\S*)(?: (?:files?|folder|directory))?(?:$| (?:is|are) )`,
  'i',
);
const LISTED_NAMES = new RegExp(`^(?:e\\.g\\.?,? )?${NAMES})(?:etc)?$`);
const SOME_FILES =
  /^(?:(?:the|any|these|(?:auto-?)?generated|build|lock) ?)+(?:files?|code|artifacts?|outputs?|directories|folders)$/i;

/** Undefined where the sentence has a condition or an exception, which no guard could honour. */
export function clausesOf(meant: string): Clauses | undefined {
  const text = inEnglish(meant.replaceAll('’', "'").replace(/\s+/g, ' ').trim());
  if (text.endsWith('?') || hasException(text)) return undefined;
  const [bans, others, parts]: [Ban[], string[], string[]] = [[], [], []];
  let hasPreamble = false;
  const clauses = splitProse(withAsidesLast(replaceInProse(text, /(?<=\w)\(\)|(?<=\be\.g)\./g, '')), BOUNDARY);
  for (const [index, clause] of clauses.entries()) {
    const isBefore = bans.length === 0;
    // After a ban, "if you need one, use X" is only the way out.
    const isWayOut = !isBefore && (/, |\b(?:use|run)\b/.test(clause) || ADVICE.test(clauses[index + 1] ?? ''));
    if (isCondition(clause) && !PLACE.test(clause) && !isWayOut) return undefined;
    const body = forbiddenBy(clause);
    if (body !== undefined) {
      bans.push(...bansIn(body).flatMap((ban) => withNames(ban, clauses.slice(0, index), clauses[index + 1])));
      continue;
    }
    others.push(clause);
    bans.push(...bansIn(displacedBy(clause, clauses[index - 1]) ?? ''));
    const isShort = maskCode(clause).split(' ').length <= 3;
    const isLabel = !ADVICE.test(clause) && (isBefore ? index < clauses.length - 1 : isShort && !clause.includes('`'));
    if (PLACE.test(clause) || (isLabel && isAboutAPart(clause))) parts.push(clause);
    hasPreamble ||= isBefore && isLabel && !isShort;
  }
  return { bans, others, parts, hasPreamble };
}

/** In "never call A (or B) in a loop", the clause goes on after the brackets. */
function withAsidesLast(text: string): string {
  return replaceInProse(text, /\([^()]*\) [a-z`](?:(?! - )[^;:—–()])*/g, (found) => {
    const end = maskCode(found).indexOf(')') + 1;
    return `${found
      .slice(end)
      .replace(/[. ]+$/, '')
      .trim()} ${found.slice(0, end)} `;
  });
}

/** What a clause forbids, in the active voice. */
function forbiddenBy(clause: string): string | undefined {
  const [, patient, done, place = ''] = PASSIVE.exec(clause) ?? [];
  if (done) return `${done} ${patient}${place}`.trim();
  if (/^nothing new /i.test(clause)) return clause.replace(/^nothing/i, 'create anything');
  if (/^(?:database )?migrations are append-only$/i.test(clause)) return 'edit existing migrations';
  // What is immutable may still be added to.
  const offLimits = OFF_LIMITS.exec(clause)
    ?.slice(1)
    .join('')
    .replace(/^(?:the |all )?/i, /immutable$/i.test(clause) ? 'existing ' : '');
  return offLimits ? `edit ${offLimits}` : (ACTIVE.exec(clause)?.[1] ?? FORBIDDEN.exec(clause)?.slice(1).join(''));
}

/** The B of "use A instead of B" and "use A, not B". */
function displacedBy(clause: string, previous = ''): string | undefined {
  const [chosen = '', displaced] = /^not /i.test(clause)
    ? [previous, clause.slice(4)]
    : clause.split(/ (?:instead of|rather than) /);
  return USES.test(maskCode(chosen)) ? displaced : undefined;
}

/** Fills in the files of "`dist/` is generated, so do not edit it" and of "never edit generated files (`dist/`)". */
function withNames(ban: Ban, earlier: readonly string[], next = ''): Ban[] {
  if (ban.verb !== 'edit') return [ban];
  const subjects = PRONOUN.test(ban.object) ? earlier.flatMap((clause) => SUBJECT_NAMES.exec(clause)?.[1] ?? []) : [];
  const names = SOME_FILES.test(ban.object)
    ? LISTED_NAMES.exec(next)?.[1]
    : subjects.length === 1
      ? subjects[0]
      : undefined;
  return names ? splitProse(names, /,? (?:and|or) |, /g).map((object) => ({ ...ban, object })) : [ban];
}
