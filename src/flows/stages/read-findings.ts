import { gaveUp, isNoneOfAKind } from '../../evals/reviewer/all-clear';
import { ANY_PATH } from '../../evals/reviewer/places';
import { readRemarks } from '../../evals/reviewer/read-remarks';
import type { Remark } from '../../evals/reviewer/remark';
import { oneLine } from '../../project/wording';
import { type ReviewFinding, sendsBack, SEVERITIES } from './artefacts';

/** Our own four words count first, then the worst. A label that is not here counts as major. */
const LABELS = {
  blocker: /(?<!non-)\b(?:block(?:ers?|ing)|critical|severe|P0)\b|^0$/i,
  major: /\b(?:major|high|important|must[- ]fix|errors?|P1)\b|^1$/i,
  minor: /\b(?:minor|medium|moderate|low|warnings?|P[23]|non-blocking|should[- ]fix)\b|^[23]$/i,
  nit: /\b(?:nit(?:pick)?s?|trivial|info|suggestions?|P4|note|style)\b|^4$/i,
};
const OWN_LABEL = /\b(?:blocker|major|minor|nit)s?\b/i;
const DONE = '(?:fixed|resolved|addressed)';
/** A second review likes to tick off the first. */
const FIXED = [
  new RegExp(String.raw`(?:[—–:(*→]|\s-|\b(?:was|been|now)) ?(?:now )?${DONE}[\s.*)✅]*$`, 'iu'),
  new RegExp(String.raw`(?:[—–→✅[]|\s-)[ *]{0,3}(?:now )?${DONE}(?:[.,:\]*]| (?:in|by)\b)`, 'iu'),
  /^[^\p{L}~]{0,8}~~.+~~/u,
];
const FIXED_HEADING = new RegExp(String.raw`\b${DONE}\W{0,4}$|^\W{0,8}${DONE} (?:findings|issues|since)\b`, 'i');
const NOT_YET = /\b(?:not|never|until|unless|once|if|still|but|part(?:ial)?ly|be)\b|n['’]t/i;
const NONE = /^\W{0,8}(?:findings\W{1,8})?no (?:new |further |remaining )?findings\W{0,8}$/im;
const NONE_THAT_BLOCKS =
  /^\W{0,8}(?:I (?:found|see|have) )?no (?:blockers?|objections?|(?:blocking|major) (?:findings|issues))(?: found)?[*_]*[.!](?![^]*\b(?:but|however|except|though)\b)/i;
const TURNS_DOWN =
  /^\W{0,8}(?:verdict\W{1,8})?(?:request(?:ing)?[ _]changes|changes[ _]requested|rejected|revise)\W{0,4}$/im;

/** The worst first. Undefined where the review neither ranks a finding nor says that it has none. */
export function readFindings(review: string): ReviewFinding[] | undefined {
  const saysNone = NONE.test(review) && !gaveUp(review);
  const remarks = readRemarks(withoutFixedSections(review), [])?.filter(isOpen);
  const findings = (remarks ?? []).flatMap(({ text, hasPriority, labels = '' }): ReviewFinding[] => {
    const label = OWN_LABEL.exec(labels)?.[0];
    // "Critical path: covered" and "Error: rate limit exceeded" rank nothing.
    const isStray = !label && !ANY_PATH.test(text) && (saysNone || /^error\b/i.test(review.trim()));
    const severity = SEVERITIES.find((each) => LABELS[each].test(label ?? labels)) ?? 'major';
    return hasPriority && !isStray ? [{ severity, text: oneLine(text, 1000).replace(/^[-*+•] /, '') }] : [];
  });
  // Its reason is then among the remarks without a severity.
  if (TURNS_DOWN.test(review) && remarks?.some(({ hasPriority }) => !hasPriority) && !findings.some(sendsBack))
    return undefined;
  if (findings.length > 0)
    return findings.sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
  const isClear = remarks ? remarks.length === 0 : NONE_THAT_BLOCKS.test(review) && !gaveUp(review);
  return isClear || saysNone ? [] : undefined;
}

function isOpen({ text }: Remark): boolean {
  if (isNoneOfAKind(text.replace(/^\W{0,8}\[\w+\]/, ''))) return false;
  return !FIXED.some((mark) => mark.test(text)) || NOT_YET.test(text);
}

function withoutFixedSections(review: string): string {
  return review
    .split(/^(?=#{1,6} |\*\*[^*\n]+\*\*:?\s*$)/m)
    .filter((section) => {
      const [heading = ''] = /^(?:#{1,6} .*|\*\*[^*\n]+\*\*:?$)/.exec(section.split('\n', 1)[0]?.trim() ?? '') ?? [];
      return !FIXED_HEADING.test(heading) || NOT_YET.test(section);
    })
    .join('');
}
