// The verdict on an item that is being tried without. It may be gone from the harness meanwhile.
import type { OutcomeOptions } from '../outcomes/outcome';
import { counted } from '../project/wording';
import { amendmentName } from '../proposals/amendment';
import type { Situation } from '../proposals/situation';
import { answerTo } from '../proposals/trying-without/answer';
import type { Absence } from '../proposals/trying-without/absences';
import type { Action, Verdict } from './verdict';

export async function verdictWhileOff(
  situation: Situation,
  absence: Absence,
  options: OutcomeOptions,
): Promise<Verdict> {
  const { id: item, kind, label } = absence.item;
  const { advice, reason, evidence } = await answerTo(situation, absence, options);
  // Where too little was seen, the harness goes back to what it was.
  const [prefix, title] = advice === 'leave-out' ? ['leave', 'Leave it out'] : ['back', 'Put it back'];
  const needsAttention = advice !== 'wait';
  const action: Action = needsAttention
    ? { kind: 'proposal', title, proposal: amendmentName(prefix, item) }
    : { kind: 'keep', title: `Leave it off for ${counted(absence.daysLeft, 'more day')}` };
  const verdict = needsAttention ? 'tried-without' : 'trying-without';
  return { item, kind, label, verdict, reason, evidence, action, needsAttention, also: [] };
}
