// Reads what a person asked for, and what the agent said that it would do next, as orders.
import { shortLine } from '../inbox/candidate';
import { termsOf } from '../misses/similar';

const VERBS = new Set(
  `add adjust allow analyze apply audit build bump change check clean commit configure connect convert copy create cut debug
  define delete deploy deprecate design disable document draft drop enable expose extend extract find fix format generate handle
  hook implement import improve install integrate introduce investigate make merge migrate move open optimize port prepare
  profile publish push rebase rebuild record reduce refactor refresh regenerate register release remove rename reorganize
  replace reproduce reset resolve restore review rewrite roll rotate run scaffold seed send set ship show simplify speed split
  start store support switch sync tag test tidy translate triage turn update upgrade use validate verify wire work wrap write`.split(
    /\s+/,
  ),
);

const COURTESY =
  /^(?:(?:hi|hey|hello|ok(?:ay)?|great|good|nice|perfect|thanks?(?: you)?|yes|so|and|now|next|then|also|first|finally|lastly|please|pls|just|go ahead and|(?:can|could|would|will) (?:you|we)|help me(?: to)?|let'?s|let me|(?:i|we)(?: would|'d) like(?: you)? to|(?:i|we) (?:also |still |now )?(?:want|need|have)(?: you)? to|(?:i|we)(?:'ll| will| should)|i(?:'m| am) going to)(?:[\s,!.:]+|$))+/i;
const ASSENT =
  /^(?:continue(?: .{1,25})?|go (?:on|ahead)|proceed|do (?:it|that)|sure|yep|y|lgtm|looks good|try again|retry|続けて|はい|お願いします|ありがとう\S*)?[\s.!。]*$/i;
const SMALL_WORDS =
  /^(?:an?|the|this|that|these|our|my|your|its?|some|all|new|is|are|of|to|for|in|on|at|with|from|into|by|and|secret)$/;
const MAX_NAME_WORDS = 4;

/** What a prompt asks for, in one sentence without its full stop. Undefined for a mere "yes" or "go on". */
export function gistOf(prompt: string): string | undefined {
  const sentences = sentencesOf(prompt)
    .map(plainly)
    .filter((sentence) => !ASSENT.test(sentence));
  const gist = sentences.slice(0, 4).find(isOrder) ?? sentences[0];
  return gist && capitalised(shortLine(gist, 200));
}

/** "Now I'll register the route:" gives "Register the route". What speaks of a slip is no step for next time. */
export function intentOf(message: string): string | undefined {
  const sentence = sentencesOf(message).at(-1) ?? '';
  const order = plainly(sentence);
  const isSlip =
    /\b(?:fix|again|instead|try|retry|forgot|revert|error|fail\w*|I|me|my|that|this|these|those|it|what|move to|^run)\b/i.test(
      order,
    );
  return isOrder(order) && !isSlip && order.length <= 120 ? capitalised(order) : undefined;
}

export function isOrder(sentence: string): boolean {
  return VERBS.has(/^[a-z]+(?= |$)/i.exec(sentence)?.[0].toLowerCase() ?? '');
}

/** The first few telling words, joined as a skill's name must be. Empty where none is in Latin letters. */
export function nameFrom(gist: string): string {
  const [clause = ''] = gist.split(/[,;:(] | (?:so|because|that|which|when|then|and then|like|using) /);
  const words = clause
    .replace(/\S*\/(?=\S)|(?<=\w)\.[a-z]{1,4}\b|['’]\w*/g, '')
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .split(/[^a-z\d]+/)
    .filter((word) => /^[a-z]/.test(word) && !/^v\d/.test(word) && word.length <= 15 && !SMALL_WORDS.test(word));
  return words.slice(0, MAX_NAME_WORDS).join('-');
}

/** The sentences of a prompt that state a standing rule, as "Always run the linter" does. */
export function rulesIn(prompt: string): string[] {
  return sentencesOf(prompt)
    .map((sentence) => plainly(sentence.replace(/^(?:no|wait|stop)[,.!]\s+/i, '')))
    .filter((sentence) => RULE.test(sentence) && termsOf(sentence).size > 2)
    .map((sentence) => capitalised(shortLine(sentence, 200)));
}

const RULE =
  /^(?:always|never|don't|do not|make sure|remember|only use|use \S+,? (?:not|instead of)|(?:we|you (?:must|should)) (?:always|never))\b|必ず|絶対に/i;

/** Pasted code and quoted output are not the person's words. */
function sentencesOf(text: string): string[] {
  return text
    .replace(/```[^]*?(?:```|$)|^(?: {4}|\t|>).*/gm, '')
    .replace(/^\s*(?:#+|[-*]|\d+\.) /gm, '')
    .replace(/[^\P{Cc}\n\t]|\p{Cf}/gu, '')
    .replaceAll('’', "'")
    .replace(/\*\*(\w[^*\n]*)\*\*/g, '$1')
    .split(/(?<=[.!?])(?<!\b(?:e\.g|i\.e|vs|etc)\.)\s+|(?<=[。！？])|\n/)
    .map((sentence) => sentence.trim())
    .filter((sentence) => /\p{L}/u.test(sentence));
}

function plainly(sentence: string): string {
  return sentence.replace(COURTESY, '').replace(/(?:,? (?:please|for me|thanks))?[.:!?。]*$/i, '');
}

function capitalised(text: string): string {
  return text.replace(/^[a-z](?=[a-z']*(?: |$))/, (letter) => letter.toUpperCase());
}
