// Findings as people and models write them: lists, tables, sections and `path:line` lines.
import { ANY_LINE, ANY_PATH, linesNamed } from './places';
import { isOnlyPriority, namesPriority, type Remark } from './remark';

const FAULTS = '(?:issues?|findings?|problems?|concerns?|bugs?|violations?|defects?)';
const KIND = '(?:(?:actionable|real|obvious|new|review|rule|correctness) )?';
const ALL_CLEAR = new RegExp(
  [
    String.raw`\b(?:no|zero|0|(?:not|\w{1,6}n['’]t) (?:\w+ ){1,2}any) ${KIND}${FAULTS}\b`,
    String.raw`\b${FAULTS}(?: found)?\W{1,8}(?:none|0)\W{0,3}$`,
    String.raw`(?:^|\bhave )no comments\b|\bnothing (?:to (?:report|flag|fix|change)|wrong|found)\b|\bfound nothing\b`,
    String.raw`(?<!not )\b(?:LGTM|looks (?:good|fine|correct))\b`,
    String.raw`^\W{0,8}(?:none|approved?|ok|all good|clean)\W{0,3}$`,
    '(?:問題|指摘(?:事項)?)は?(?:ありません|なし|見つかりません)',
  ].join('|'),
  'im',
);
const RESERVATION = /\b(?:but|however|except|although|though|apart from|other than|aside from|otherwise|elsewhere)\b/i;
/** "Blockers: none", or "No major issues." */
const NONE_OF_A_KIND = new RegExp(
  String.raw`^(?:[^:\n]{0,40}[:—–])?\W{0,8}(?:none(?: found)?|n/a|0|no (?:[\w/-]+ ){0,3}(?:${FAULTS}|blockers?|nits?)(?: found)?)\W{0,4}$`,
  'i',
);
const APPROVAL =
  /(?<!not |n't )\b(?:fine|allowed|permitted|correct(?:ly)?|safe|ok|harmless|complies|respects|follows)\b/i;

const HEADING = /^(?:#{1,6} +(.*)|\*\*([^*]+)\*\*:?|([\p{L}\d ]{1,30}):)$/u;
const ITEM = /^ ?(?:[-*+•]|\d+[.)]) |^\|/;
const FIELD =
  /^[\s>*_+-]*(?:file|path|location|where|lines?|rule|source|priority|severity|why|impact|details?|description|(?:suggested )?fix)[*_]*:/i;
const OF_FAULTS = new RegExp(String.raw`\b${FAULTS}\b`, 'i');
const OF_NO_FAULTS =
  /^\W*(?:summary|overview|verdict|strengths|positives?|praise|what (?:i|was) (?:checked|reviewed)|(?:files )?(?:checked|reviewed|changed)|what.s good)\W*$/i;

interface Block {
  heading: string;
  text: string;
}

/** `files` are those of the change. Undefined where the text neither reports anything nor says that all is well. */
export function proseRemarks(answer: string, files: readonly string[]): Remark[] | undefined {
  const prose = withoutCode(answer);
  const namesFile = (text: string) => ANY_PATH.test(text) || files.some((file) => linesNamed(text, file));
  const namesLine = (text: string) => ANY_LINE.test(text) || files.some((file) => linesNamed(text, file)?.length);
  const isClear = (text: string) => ALL_CLEAR.test(text) && !RESERVATION.test(text);
  const blocks = blocksOf(prose, namesLine);
  const isAllClear = blocks.some(({ heading, text }) => isClear(`${heading}\n${text}`) && !isOnlyPriority(heading));

  const remarks = blocks.flatMap(({ heading, text: own }): Remark[] => {
    const text = namesFile(heading) ? `${own}\n${heading}` : own;
    if (NONE_OF_A_KIND.test(own)) return [];
    if (namesPriority(own) || (isOnlyPriority(heading) && !isClear(own))) return [{ text, hasPriority: true }];
    if (isClear(own)) return [];
    const isListed = ITEM.test(own) && OF_FAULTS.test(heading) && !isClear(heading) && !own.startsWith('|');
    // After "no issues", a reviewer often tells what it looked at.
    const isRemark = isAllClear
      ? (namesLine(text) || isListed) && !APPROVAL.test(own) && !OF_NO_FAULTS.test(heading)
      : namesLine(text) || isListed || (namesFile(text) && !OF_NO_FAULTS.test(heading));
    return isRemark ? [{ text, hasPriority: false }] : [];
  });
  const saysNone = isAllClear || (blocks.length > 0 && blocks.every(({ text }) => NONE_OF_A_KIND.test(text)));
  return remarks.length > 0 || saysNone ? remarks : undefined;
}

/** Quoted code and diffs name files too. An answer that is one block of code is read as it is. */
function withoutCode(answer: string): string {
  const kept: string[] = [];
  let fence: string | undefined;
  for (const line of answer.split('\n')) {
    const mark = /^\s*(`{3,}|~{3,})[^`]*$/.exec(line)?.[1];
    if (fence === undefined && mark === undefined) kept.push(line.trimEnd());
    else if (fence === undefined) fence = mark;
    else if (mark?.startsWith(fence) && line.trim() === mark) fence = undefined;
  }
  return kept.some(Boolean) ? kept.join('\n') : answer.replace(/^ *(?:```|~~~).*$/gm, '');
}

function blocksOf(prose: string, namesLine: (text: string) => boolean): Block[] {
  const blocks: Block[] = [];
  let [heading, isOneFinding, follows] = ['', false, false];
  for (const line of prose.split('\n')) {
    const last = blocks.at(-1);
    const title = FIELD.test(line) ? undefined : HEADING.exec(line)?.slice(1).find(Boolean);
    if (line === '') follows = false;
    else if (title !== undefined) {
      // A heading is either the title of one finding, or that of a group.
      const isTitle = /^(?:(?:finding|issue) #?\d|\d+[.)] )/i.test(title) || namesPriority(title) || namesLine(title);
      isOneFinding = (isTitle && !isOnlyPriority(title)) || ALL_CLEAR.test(title);
      if (isOneFinding) blocks.push({ heading, text: title });
      else heading = title;
      follows = false;
    } else {
      const opening = last?.text.slice(0, 500) ?? '';
      const isField = FIELD.test(line) && !repeatsField(last?.text ?? '', line);
      const starts =
        ITEM.test(line) || FIELD.test(line) || (namesLine(line) && (namesLine(opening) || ALL_CLEAR.test(opening)));
      const goesOn = isOneFinding || isField || /^(?: {2}|\t)/.test(line) || (follows && !starts);
      if (last?.heading === heading && goesOn) last.text += `\n${line}`;
      else blocks.push({ heading, text: line });
      follows = true;
    }
  }
  return blocks;
}

/** A second "File:" opens the next finding. */
function repeatsField(block: string, line: string): boolean {
  return block.slice(-2000).includes(FIELD.exec(line)?.[0] ?? '');
}
