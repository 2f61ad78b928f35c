import { BASE, type Cue, WEIGHTS } from './cues';
import { ENGLISH } from './english';
import { JAPANESE } from './japanese';
import { CHINESE, PORTUGUESE_AND_SPANISH } from './other-languages';
import { surroundingCues } from './surroundings';

export interface Judgement {
  /** From 0 to 1. */
  readonly score: number;
  /** It is about a way of working. */
  readonly isRule: boolean;
}

/** A turn that scores less is not suggested. */
export const LISTED_FROM = 0.35;

/** People say what is wrong first. What follows is mostly pasted. */
const LENGTH_READ = 600;

const LANGUAGES = [ENGLISH, JAPANESE, CHINESE, PORTUGUESE_AND_SPANISH].map((language) => ({
  ...language,
  cues: Object.entries(language.cues) as [Cue, RegExp][],
}));

/** How likely it is that a turn tells of a miss or a standing preference. `previous` is the agent's last message. */
export function judgeWords(text: string, previous: string): Judgement {
  const cues = cuesIn(text, previous);
  let logOdds: number = BASE;
  for (const cue of cues) logOdds += WEIGHTS[cue];
  const isRule = cues.has('standingRule') || (cues.has('blame') && !cues.has('malfunction'));
  return { score: 1 / (1 + Math.exp(-logOdds)), isRule };
}

function cuesIn(text: string, previous: string): Set<Cue> {
  const found = new Set(surroundingCues(text, previous));
  const words = normalised(text.slice(0, LENGTH_READ));
  for (const { mayBeIn, asides, cues } of LANGUAGES) {
    if (!mayBeIn.test(words)) continue;
    const meant = asides ? words.replace(asides, '_') : words;
    for (const [cue, pattern] of cues) if (pattern.test(meant)) found.add(cue);
  }
  // "No" to a question is only its answer.
  if (found.has('afterQuestion')) found.delete('refusal');
  // How a turn opens matters little once it goes on to say that something is wrong.
  if (found.has('blame') || found.has('standingRule') || found.has('persistence')) found.delete('newTask');
  return found;
}

function normalised(text: string): string {
  const plain = /\P{ASCII}/u.test(text)
    ? text
        .normalize('NFKD')
        .replace(/[\u0300-\u036f]/g, '')
        .normalize('NFC')
    : text;
  return plain
    .trim()
    .toLowerCase()
    .replace(/['’]/g, '')
    .replace(/\b(?:can ?not|will not)\b/g, (words) => (words.startsWith('c') ? 'cant' : 'wont'))
    .replace(/\b(do|does|did|is|are|was|were|has|have|had|could|should) not\b/g, '$1nt');
}
