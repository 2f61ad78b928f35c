// How the words around an act bear on it.

/** Whether the words before a verb say that it did not happen, or should have. "Should not have" says that it did. */
export function isDenied(before: string): boolean {
  const clause =
    withoutComplaint(before)
      .split(/[,;]|\.\s|\b(?:and|but|then)\b/)
      .at(-1) ?? '';
  return /\b(?:not|never|forg[eo]ts?|failed|skipped|without|instead|should|before|claimed|said|says)\b|n['’]t\b/i.test(
    clause,
  );
}

/**
 * Whether the words after an act leave the act itself as the fault. "Edited api.ts again" does. "Edited api.ts to use
 * any" is about how it was done, and so is whatever else is not known to be a mere complaint.
 */
export function isBare(after: string): boolean {
  const clause =
    withoutComplaint(after).split(
      /[.;:(!–—]|,? (?:even though|although|though|despite|which|instead|rather|when|while|after|because)\b/i,
    )[0] ?? '';
  return /^(?:[\s,]|again|yet|directly|manually|by hand|twice|too|as well|itself|files?|folder|directory)*$/i.test(
    clause,
  );
}

function withoutComplaint(text: string): string {
  return text.replace(
    /without (?:asking(?: me)?(?: first)?|being asked|(?:my )?permission|telling \w+|warning)|should(?: not|n['’]t| never) have|unasked|on its own/gi,
    '',
  );
}
