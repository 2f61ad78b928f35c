import { oneLine } from '../project/wording';
import type { RecordedCall } from '../sessions/recorded-calls';

const LENGTH = 200;
const OUTCOMES = { failed: 'failed', refused: 'refused by a hook', rejected: 'rejected by you' };

export function summaryOf({ tool, summary, action, outcome }: RecordedCall, root: string): string {
  const text = action?.kind === 'shell' ? summary : `${tool} ${summary.replaceAll(`${root}/`, '')}`;
  return briefLine(text, LENGTH) + (outcome ? ` (${OUTCOMES[outcome]})` : '');
}

/** Nothing in it moves a terminal's cursor or turns the text around. */
export function briefLine(text: string, limit = 2 * LENGTH): string {
  return oneLine(text.slice(0, limit * 4).replace(/[\p{Cc}\p{Bidi_Control}]/gu, ' '), limit);
}
