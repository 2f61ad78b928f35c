import { gaveUp } from '../../evals/reviewer/all-clear';
import { readRemarks } from '../../evals/reviewer/read-remarks';
import { oneLine } from '../../project/wording';
import { type ReviewFinding, SEVERITIES } from './artefacts';

/** Our own four words count first, then the worst. A label that is not here counts as major. */
const LABELS = {
  blocker: /(?<!non-)\b(?:block(?:ers?|ing)|critical|severe|P0)\b|^0$/i,
  major: /\b(?:major|high|important|must[- ]fix|errors?|P1)\b|^1$/i,
  minor: /\b(?:minor|medium|moderate|low|warnings?|P[23]|non-blocking|should[- ]fix)\b|^[23]$/i,
  nit: /\b(?:nit(?:pick)?s?|trivial|info|suggestions?|P4|note|style)\b|^4$/i,
};
/** A second review likes to tick off the first. */
const FIXED = /(?:[—–:(*→]|\s-|\b(?:is|was|been|now)) ?(?:now )?(?:fixed|resolved|addressed)[\s.*)✅]*$/iu;
const NONE = /^\W{0,8}(?:findings\W{1,8})?no findings\W{0,8}$/im;

/** The worst first. Undefined where the review neither ranks a finding nor says that it has none. */
export function readFindings(review: string): ReviewFinding[] | undefined {
  const remarks = readRemarks(review, [])?.filter(
    ({ text }) => !FIXED.test(text) || /\b(?:not|never|until|unless|once|if)\b|n['’]t/i.test(text),
  );
  const findings = (remarks ?? []).flatMap(({ text, hasPriority, labels = '' }): ReviewFinding[] => {
    const label = /\b(?:blocker|major|minor|nit)s?\b/i.exec(labels)?.[0] ?? labels;
    const severity = SEVERITIES.find((each) => LABELS[each].test(label)) ?? 'major';
    return hasPriority ? [{ severity, text: oneLine(text, 1000).replace(/^[-*+•] /, '') }] : [];
  });
  if (findings.length === 0) return remarks?.length === 0 || (NONE.test(review) && !gaveUp(review)) ? [] : undefined;
  return findings.sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
}
