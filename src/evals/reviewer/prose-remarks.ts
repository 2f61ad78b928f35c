// Findings as people and models write them: lists, tables, sections and `path:line` lines.
import { approves, gaveUp, isAllClear, isNoneOfAKind } from './all-clear';
import { ANY_LINE, ANY_PATH, linesNamed } from './places';
import { blocksOf, ITEM } from './prose-blocks';
import { isOnlyPriority, labelsIn, namesPriority, type Remark } from './remark';

const OF_FAULTS = /\b(?:issues?|findings?|problems?|concerns?|bugs?|violations?)\b/i;
const OF_NO_FAULTS =
  /^\W*(?:summary|overview|verdict|strengths|positives?|praise|what (?:i|was) (?:checked|reviewed)|(?:files )?(?:checked|reviewed|changed)|what(?:.s| is) (?:good|sound))\W*$/i;
/** "Risk: low" rates the change, and is no finding's priority. */
const RATING = /\b(?:risk|confidence|effort|complexity)(?: level)?\W{1,8}(?:low|medium|high)\b/gi;
/** The priorities in "No findings (P0 to P3)" and "0 major". */
const NOT_FOUND = /\([^()]{0,40}\)|\b(?:0|no) [\w-]+(?: or [\w-]+)?/gi;

/** `files` are those of the change. Undefined where the text neither reports anything nor says that all is well. */
export function proseRemarks(answer: string, files: readonly string[]): Remark[] | undefined {
  const namesFile = (text: string) => ANY_PATH.test(text) || files.some((file) => linesNamed(text, file));
  const namesLine = (text: string) => ANY_LINE.test(text) || files.some((file) => linesNamed(text, file)?.length);
  const blocks = blocksOf(answer.replace(RATING, ''), namesLine);
  const saysAllClear = blocks.some(
    ({ heading, text }) => isAllClear(`${heading}\n${text}`) && !isOnlyPriority(heading),
  );

  const remarks = blocks.flatMap(({ heading, text: own }): Remark[] => {
    const text = namesFile(heading) ? `${own}\n${heading}` : own;
    const isClear = isAllClear(own);
    if (isNoneOfAKind(own)) return [];
    if (namesPriority(isClear ? own.replace(NOT_FOUND, '') : own) || (isOnlyPriority(heading) && !isClear))
      return [{ text, hasPriority: true, labels: labelsIn(`${own}\n${heading}`) }];
    if (isClear) return [];
    const isListed = ITEM.test(own) && OF_FAULTS.test(heading) && !own.startsWith('|');
    const isRemark = saysAllClear
      ? (namesLine(text) || isListed) && !approves(own) && !OF_NO_FAULTS.test(heading)
      : namesLine(text) || isListed || (namesFile(text) && !OF_NO_FAULTS.test(heading));
    return isRemark ? [{ text, hasPriority: false }] : [];
  });
  const saysNone = saysAllClear || (blocks.length > 0 && blocks.every(({ text }) => isNoneOfAKind(text)));
  return remarks.length > 0 || (saysNone && !gaveUp(answer)) ? remarks : undefined;
}
