import { readOverview } from '../../overview/overview';
import { MisslogError } from '../../project/errors';
import { approve } from '../../proposals/decide';
import { absencesOf, describeAbsence, isOpen } from '../../proposals/trying-without/absences';
import { absenceToEnd, proposeLeavingOut, proposePuttingBack } from '../../proposals/trying-without/end';
import { proposeTryingWithout, USUAL_DAYS } from '../../proposals/trying-without/start';
import { chooseItemToLeaveOut } from '../commands/choose-item';
import { type CommandContext, refuseUnsaved } from '../commands/command-context';
import { pick } from '../display/ask';
import { pathsOf } from '../plans/plan-commands';
import { showProposal } from '../proposals/proposal-commands';

const PERIODS = [USUAL_DAYS, 7, 28, 56];

export async function tryWithout(context: CommandContext): Promise<void> {
  const state = await context.repository.current();
  const id = context.item ?? (await chooseItemToLeaveOut(state, 'Try Without It'));
  if (id === undefined) return;
  // What cannot be tried is refused before the question.
  await proposeTryingWithout(state, id);
  const periods = PERIODS.map((days) => ({ label: `${days} days`, days }));
  const period = await pick(periods, { title: 'Try Without It', placeHolder: 'For how long?' });
  if (period) await showProposal(context, (await proposeTryingWithout(state, id, period.days)).name);
}

export async function putBack(context: CommandContext): Promise<void> {
  const { repository, host, messages } = context;
  const item = await chooseAbsent(context, 'Put It Back');
  if (item === undefined) return;
  const { plan } = await approve(repository.project, host, async () => {
    const situation = await readOverview(repository.project);
    const proposal = proposePuttingBack(situation, absenceToEnd(situation, item));
    refuseUnsaved(repository, pathsOf(await proposal.plan()));
    return proposal;
  });
  messages.mention(`Done: ${plan.title}`);
}

export async function leaveOut(context: CommandContext): Promise<void> {
  const item = await chooseAbsent(context, 'Leave It Out');
  if (item === undefined) return;
  const state = await context.repository.current();
  await showProposal(context, (await proposeLeavingOut(state, absenceToEnd(state, item))).name);
}

/** From the palette, the person is asked where several items are off. */
async function chooseAbsent({ repository, item }: CommandContext, title: string): Promise<string | undefined> {
  if (item !== undefined) return item;
  const choices = absencesOf(repository.project)
    .filter(isOpen)
    .map((absence) => ({ label: absence.item.id, description: describeAbsence(absence) }));
  if (choices.length === 0) throw new MisslogError('No item is off. Try Without It takes one out for a while.');
  return (choices.length === 1 ? choices[0] : await pick(choices, { title, placeHolder: 'Which item?' }))?.label;
}
