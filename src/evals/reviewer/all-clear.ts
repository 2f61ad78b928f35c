// The ways in which a reviewer says that it has nothing to report.
const FAULTS = '(?:issues?|findings?|problems?|concerns?|bugs?|violations?|defects?|regressions?)';
const KIND = '(?:(?:actionable|discrete|real|obvious|new|review|rule|correctness),? ){0,2}';
const ALL_CLEAR = new RegExp(
  [
    String.raw`\b(?:no|zero|0|(?:not|\w{1,6}n['’]t) (?:\w+ ){1,2}any) ${KIND}${FAULTS}\b`,
    String.raw`\b${FAULTS}(?: found)?\W{1,8}(?:none|0|\[\])\W{0,3}$`,
    String.raw`(?:^|\bhave )no comments\b|\bnothing (?:to (?:report|flag|fix|change)|wrong|found)\b|\bfound nothing\b`,
    String.raw`(?<!not )\b(?:LGTM|looks (?:good|fine|correct)|(?:patch|change) is (?:correct|fine))\b`,
    String.raw`^\W{0,8}(?:verdict\W{1,8})?(?:none|approved?|ok|all good|clean)\W{0,3}$`,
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

const ZERO_COUNTS = /^(?:\W{0,4}[\w-]{2,12}\W{1,4}0)+\W{0,4}$/;
const APPROVAL = /\b(?:fine|allowed|permitted|correct(?:ly)?|safe|ok|harmless|complies|respects|follows)\b|[✅✓✔]/iu;
const DENIAL = /\b(?:not|no longer|never|instead|should|must)\b|n['’]t\b/i;
const GAVE_UP = /\b(?:unable to|cannot|can['’]t|could ?n[o'’]t|failed to) (?:\w+ )?(?:review|read|access|see|open)\b/i;

export function isAllClear(text: string): boolean {
  return ALL_CLEAR.test(text) && !RESERVATION.test(text);
}

export function isNoneOfAKind(text: string): boolean {
  return text.length < 200 && (NONE_OF_A_KIND.test(text) || ZERO_COUNTS.test(text));
}

/** After "no issues", a reviewer often tells what it looked at, and why that is fine. */
export function approves(text: string): boolean {
  return APPROVAL.test(text) && !DENIAL.test(text);
}

/** Finding nothing then says nothing. */
export function gaveUp(text: string): boolean {
  return GAVE_UP.test(text);
}
