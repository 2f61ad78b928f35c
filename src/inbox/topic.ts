import { termsOf } from '../misses/similar';
import { remembered } from '../project/remembered';

/** Words of any request or complaint. Two misses that share only these have nothing in common. */
const COMMON = {
  english: `i you we me my your our they them there here these those what why how when where which who so but if then than as at
  by from up out into about all any some only just also too very now yet still already always never ever no not nope don
  doesn didn isn aren wasn won can cannot t s m re ve ll d do does did done doing be been being am have having will would
  should shouldn could must please ok okay yes hey thanks let get got getting see seeing seem look like make made need
  want try tried use used using told said asked tell stop keep time same one work fix broken wrong error fail issue
  problem bug instead before after rejected interrupted`,
  japanese: `まだ また です ます ない ません ください くだ さい って から ので けど これ それ この その する いる ある なっ てい れ さ ね よ か
  言 言っ いま した 違う 違い エラー 修正 直 動 動か`,
};
/** On first use, since splitting Japanese needs a dictionary that is slow to load. */
const commonIn = remembered((language: keyof typeof COMMON) => termsOf(COMMON[language]));

const LENGTH = 240;

/** The terms that say what a text is about. Its opening is enough, and keeps long pastes from matching each other. */
export function topicOf(text: string): Set<string> {
  const terms = termsOf(text.slice(0, LENGTH));
  for (const term of terms) if (commonIn(/^\w/.test(term) ? 'english' : 'japanese').has(term)) terms.delete(term);
  return terms;
}

/** From 0 to 1 (the cosine). */
export function overlap(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  let shared = 0;
  for (const term of a) if (b.has(term)) shared++;
  return shared === 0 ? 0 : shared / Math.sqrt(a.size * b.size);
}
