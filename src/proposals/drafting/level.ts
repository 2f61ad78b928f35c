import type { Level } from '../../agents/formats/rules';
import type { Miss } from '../../misses/entries';
import { labelOf } from './direction';

/** How one person likes to be spoken to. */
const TASTE =
  /\b(?:I (?:personally )?(?:prefer|like|hate|dislike|find)|my (?:taste|preference)|personal(?:ly)?\b(?! (?:data|info|access))|just for me|(?:call|address)\w* me|chatty|wordy|flatter\w*|sycophan\w*|apologi[sz]\w*|absolutely right)|\b(?:repl(?:y|ies|ied)|answer\w*|respon[ds]\w*|chat|explanations?|talk\w*|spoke)\b.{0,30}\b(?:too (?:long|much|formal)|verbose|short|brief|concise|emojis?|in (?:English|Japanese|German|French|Spanish|Chinese|Korean))|\b(?:verbose|long|emojis?)\b.{0,20}\b(?:repl(?:y|ies)|answers?|chat)\b|個人的|(?:日本語|英語)で(?:返|答|回答)/i;

/** A personal taste does not land in a team's file. */
export function levelOf(miss: Miss): Level {
  const label = labelOf(miss);
  if (label === 'team') return 'team';
  return label === 'personal' || label === 'me' || TASTE.test(`${miss.what} ${miss.fix}`) ? 'user' : 'team';
}
