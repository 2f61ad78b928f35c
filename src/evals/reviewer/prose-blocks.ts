// Cuts a review into the stretches that may each be one finding.
import { isAllClear } from './all-clear';
import { isOnlyPriority, namesPriority } from './remark';

const HEADING = /^(?:#{1,6} +(.*)|\*\*([^*]+)\*\*:?|([\p{L}\d ]{1,30}):)$/u;
export const ITEM = /^ ?(?:[-*+•]|\d+[.)]) |^\|/;
const FIELD =
  /^[\s>*_+-]*(file|path|location|where|lines?|rule|source|priority|severity|issue|problem|message|why|impact|details?|description|(?:suggested )?fix)[*_]*:/i;

export interface Block {
  readonly heading: string;
  readonly text: string;
}

interface Draft {
  readonly heading: string;
  readonly lines: string[];
  /** What it has once. A line that has the same again opens the next finding. */
  readonly parts: Set<string>;
}

export function blocksOf(answer: string, namesLine: (text: string) => boolean): Block[] {
  const drafts: Draft[] = [];
  let [heading, isOneFinding, follows] = ['', false, false];
  for (const line of withoutCode(answer).split('\n')) {
    const [last, field] = [drafts.at(-1), FIELD.exec(line)?.[1]?.toLowerCase()];
    const title = field ? undefined : HEADING.exec(line)?.slice(1).find(Boolean);
    const text = title ?? line;
    const found = {
      line: namesLine(text),
      ranked: namesPriority(text),
      clear: isAllClear(text),
      item: ITEM.test(line),
    };
    const parts = [
      ...Object.entries(found).flatMap(([part, has]) => (has ? part : [])),
      ...(field ? [`${field}:`] : []),
    ];
    const has = (part: string) => last?.parts.has(part) === true;
    const open = () => drafts.push({ heading, lines: [text], parts: new Set(parts) });
    // A bold line may also be the title of a finding whose priority stands above it.
    const isSubtitle =
      title !== undefined &&
      line.startsWith('*') &&
      parts.length === 0 &&
      has('ranked') &&
      !has('line') &&
      !has('item');
    if (title !== undefined && !isSubtitle) {
      // A heading is either the title of one finding, or that of a group.
      const isTitle = /^(?:(?:finding|issue) #?\d|\d+[.)] )/i.test(title) || found.ranked || found.line;
      isOneFinding = isTitle && !isOnlyPriority(title);
      if (isOneFinding || found.clear) open();
      else heading = title;
    } else if (line !== '') {
      const repeats = parts.some((part) => part !== 'item' && has(part));
      const isApart = found.item || repeats || found.clear || has('clear') || (!follows && has('item'));
      const goesOn =
        isOneFinding || /^(?: {2}|\t)/.test(line) || (field ? !has(`${field}:`) && !has('clear') : !isApart);
      if (last?.heading === heading && goesOn) {
        last.lines.push(line);
        for (const part of parts) last.parts.add(part);
      } else open();
    }
    follows = line !== '';
  }
  return drafts.map((draft) => ({ heading: draft.heading, text: draft.lines.join('\n') }));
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
