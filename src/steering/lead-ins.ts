// What a heading, a lead-in or a mark adds to the sentence under it.
import { AGENT_WORDS } from '../agents/agents';
import { maskCode } from './code-spans';
import type { Passage } from './passages';
import { hasException, isAboutAPart, isCondition, NEGATION } from './qualifiers';

const FORBIDDING_MARK = /^(?:❌|🚫|⛔|✗|✘|✖|🙅)/u;
const MARKS = /[\p{Extended_Pictographic}✓✗✘]|\uFE0F|\u200D/gu;
const NEVER = "(?:never(?: ever)?|do not|don['’]?t|must not|must never|should not|should never)";
/** "Never:", "You must not:", "Do not edit these files:". */
const OPEN_BAN = new RegExp(
  `^(?:(?:critical|important|hard rules?)\\W+)?(?:(?:what|things) )?(?:(?:you|we|agents?|the agent|ai|${AGENT_WORDS}) )?${NEVER}(?: do)?(?: (?!(?:any|the|these|this|rules?|list)\\b)((?:\\w+[ -]){0,2}?(?:edit|modify|touch|change|use|run|commit|create|delete|import)))?(?: (?:any of )?(?:the following|these|this)(?: generated)?(?: \\w+)?| (?:(?:generated|or|and|build) )+(?:files|artifacts|code)| rules?| list| things)?( manually| by hand| directly)?$`,
  'i',
);
const BANS =
  /^(?:(?:strictly|absolutely|absolute|hard) )?(?:don['’]?ts|do nots|(?:what|things) (?:not to do|to never do|never to do)|(?:forbidden|prohibited|banned|disallowed|not allowed)(?: (?:actions?|patterns?|practices?|commands?|operations?|git \w+))?|prohibitions)$|^(?:絶対)?(?:禁止(?:事項|コマンド|パターン|操作)?|やってはいけないこと|してはいけないこと|やらないこと)$/i;
const OFF_LIMITS =
  /^(?:(?:protected|read-only|off[- ]limits) (?:files|paths|directories|folders)|off[- ]limits|(?:files|paths|directories) (?:not to|to never|never to|you must not|you should never) (?:edit|modify|touch)|(?:編集|変更)禁止(?:の?ファイル)?)$/i;
/** Under these, a sentence is no standing order. */
const NOT_BINDING =
  /\bexamples?\b|\bsample\b|ask (?:first|before)|\b(?:approval|confirmation|permission)\b|\bdeprecated\b|\b(?:phase|step|stage|sprint|milestone) \d|\b(?:plan|review|debug|read-only) mode\b|\bnon-goals?\b|out of scope|例[:：]?$|要確認/i;

export function withoutMarks(text: string): string {
  return text.replace(MARKS, ' ').replace(/\s+/g, ' ').trim();
}

/** The sentence as it would be said standing alone. Only the first of an item completes its lead-in. */
export function meaningOf(sentence: string, passage: Passage, isFirst: boolean): string {
  const own = withoutMarks(sentence);
  const isComplete =
    NEGATION.test(maskCode(own).split(/[(（—–;:]| - /)[0] ?? '') ||
    /^(?:✅|✓|always\b|avoid\b|prefer\b|instead\b)/iu.test(sentence);
  const opening = isFirst && !isComplete && (openingOver(passage) ?? (FORBIDDING_MARK.test(sentence) && 'Never'));
  return [...limitsOver(passage), opening ? completed(opening, own) : own].join(': ');
}

function openingOver({ headings, leadIns }: Passage): string | undefined {
  const [nearest = '', outer = ''] = [...headings, ...leadIns].slice(-2).map(titleOf).reverse();
  if (/^always(?: do)?$/i.test(nearest)) return 'Always';
  // A list of bans may be sorted under labels of its own, such as "Git:".
  const isSorted =
    /^(?!do|always|instead|good|allowed|use|correct|ok)\w+:$/i.test(leadIns.at(-1) ?? '') && leadIns.length > 1;
  return openingOf(nearest) ?? (isSorted ? openingOf(outer) : undefined);
}

function limitsOver({ headings, leadIns }: Passage): string[] {
  return (
    [...headings, ...leadIns]
      .map(titleOf)
      .filter((title, index) => !openingOf(title) && limitsWhatFollows(title, index === 0 && headings.length > 0))
      // A heading that is a rule itself passes on where it holds, and not the rule.
      .map((title) => title.replace(/^(?:no|never|do not|don['’]t) .*? (?=(?:in|for|when|during) )/i, ''))
  );
}

function titleOf(line: string): string {
  const last =
    withoutMarks(line)
      .split(/(?<=[.!?]) (?=[A-Z])/)
      .at(-1) ?? '';
  return last.replace(/^[\d.)]+ |[:：.!]+$/g, '').trim();
}

function openingOf(title: string): string | undefined {
  const bare = title.replace(/\s*[(（](?:critical|important|strict|hard rules?|厳守)[)）]$/i, '');
  if (OFF_LIMITS.test(bare)) return 'Never edit';
  if (/^(?:以下|次)の(?:コマンド|操作)[はを].*(?:しない|禁止)/.test(bare) || BANS.test(bare)) return 'Never';
  const [whole, verb, manner = ''] = OPEN_BAN.exec(bare) ?? [];
  const isByHand = manner !== '' || /generated|build/i.test(bare);
  return (
    whole &&
    ['Never', isByHand && !/hand|manual/i.test(verb ?? '') && 'manually', verb?.toLowerCase()].filter(Boolean).join(' ')
  );
}

function limitsWhatFollows(title: string, isTopHeading: boolean): boolean {
  // The top heading names the project or the file.
  return (
    isCondition(title) ||
    hasException(title) ||
    NOT_BINDING.test(maskCode(title)) ||
    (!isTopHeading && isAboutAPart(title))
  );
}

function completed(opening: string, sentence: string): string {
  if (/[\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Han}]/u.test(sentence) && opening === 'Never') return `禁止: ${sentence}`;
  return `${opening} ${sentence.replace(/^[A-Z](?=[a-z]+(?: |,|-|$))/, (letter) => letter.toLowerCase())}`;
}
