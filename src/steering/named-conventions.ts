import { type Convention, CONVENTIONS } from './conventions';

const BEFORE = '(?:(?:the|an?|typescript|ts|directive|debug|raw|stray|leftover|new) )*';
const AFTER =
  '(?: (?:types?|statements?|calls?|keyword|declarations?|casts?|casting|assertions?|blocks?|clauses?|macros?|operator|function|methods|code|usage|annotations?|comments?|directives?|left))*';

const PATTERNS = CONVENTIONS.map((convention) => ({
  convention,
  whole: new RegExp(`^${BEFORE}(?:${convention.said})${AFTER}$`, 'i'),
  within: new RegExp(`(?<![\\w-])(?:${convention.mentioned ?? convention.said})(?![\\w-])`, 'i'),
}));

/** Those for which these words are a name, and nothing more. One name may serve several languages. */
export function conventionsCalled(words: string): Convention[] {
  const bare = words.replace(/[`"']|\((?:\.\.\.|…)?\);?/g, '');
  return PATTERNS.filter(({ whole }) => whole.test(bare)).map(({ convention }) => convention);
}

export function conventionsMentioned(text: string): Convention[] {
  return PATTERNS.filter(({ within }) => within.test(text)).map(({ convention }) => convention);
}
