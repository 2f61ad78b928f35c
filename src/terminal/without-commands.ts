import { readOverview } from '../overview/overview';
import { MisslogError } from '../project/errors';
import { approve } from '../proposals/decide';
import { describeEvidence } from '../proposals/evidence';
import type { Proposal } from '../proposals/proposal';
import { findProposal } from '../proposals/proposals';
import { answerTo } from '../proposals/trying-without/answer';
import { proposeLeavingOut, proposePuttingBack, absenceToEnd } from '../proposals/trying-without/end';
import { proposeTryingWithout, USUAL_DAYS } from '../proposals/trying-without/start';
import { describeAbsence, isOpen, absencesOf } from '../proposals/trying-without/absences';
import { command, type Invocation, type Outcome } from './command';
import { changedFileLines } from './lines';
import { proposalJson, proveAloud, showProposal, situationOf } from './proposal-output';

const SHOWN_EVIDENCE = 5;

export const tryWithoutCommand = command({
  usage: 'try-without [item]',
  summary: 'switch one item off for a while, and watch whether its miss comes back; without an item, show what is off',
  options: {
    '--days <number>': `how long (default: ${USUAL_DAYS})`,
    '--anyway': 'also where it guards against something harmful',
  },
  example: 'misslog try-without .kiro/steering/testing.md --days 21',
  async run(invocation) {
    const { project, terminal, args, options } = invocation;
    const [[id], { days, anyway }] = [args, options];
    if (id === undefined && (days !== undefined || anyway))
      throw new MisslogError('Name the item to try without. "misslog list" shows their ids.');
    if (id === undefined) return showAbsences(invocation);
    const situation = await readOverview(project);
    const proposal = await proposeTryingWithout(situation, id, days === undefined ? undefined : Number(days));
    if (proposal.route === 'contain' && !anyway)
      throw new MisslogError(`${proposal.reason} Nothing was changed. To go ahead, add --anyway.`);
    const shown = await Promise.all(
      (await proveAloud(invocation, situation, [proposal])).map((each) => showProposal(each)),
    );
    terminal.say(shown.flatMap(({ lines }) => lines.slice(0, -1)));
    await terminal.requireConsent(`${proposal.title}?`);
    return apply(invocation, async () => findProposal(await readOverview(project), proposal.id));
  },
});

async function showAbsences(invocation: Invocation): Promise<Outcome> {
  const [json, lines]: [object[], string[]] = [[], []];
  for (const absence of absencesOf(invocation.project)) {
    const answer = isOpen(absence) ? await answerTo(await situationOf(invocation), absence, invocation) : undefined;
    const { item, state, startedAt, endedAt = null, days, daysLeft } = absence;
    json.push({ item: item.id, kind: item.kind, state, startedAt, endedAt, days, daysLeft, ...answer });
    lines.push(`${item.id}: ${describeAbsence(absence)}`);
    if (!answer) continue;
    const evidence = answer.evidence.slice(-SHOWN_EVIDENCE).map(describeEvidence);
    lines.push(
      ...[answer.reason, ...evidence, 'misslog put-back    or    misslog leave-out'].map((line) => `  ${line}`),
    );
  }
  return {
    json: { absences: json },
    lines: lines.length > 0 ? lines : ['Nothing is switched off. "misslog try-without ITEM" starts with one item.'],
  };
}

export const putBackCommand = command({
  usage: 'put-back [item]',
  summary: 'restore the item that you are trying without, or one that was left out',
  example: 'misslog put-back',
  run: (invocation) =>
    apply(invocation, async () => {
      const situation = await readOverview(invocation.project);
      return proposePuttingBack(situation, absenceToEnd(situation, invocation.args[0]));
    }),
});

export const leaveOutCommand = command({
  usage: 'leave-out [item]',
  summary: 'remove what is left of the item that you are trying without',
  example: 'misslog leave-out',
  async run(invocation) {
    const situation = await situationOf(invocation);
    const proposal = await proposeLeavingOut(situation, absenceToEnd(situation, invocation.args[0]));
    return apply(invocation, () => Promise.resolve(proposal));
  },
});

async function apply({ project, host }: Invocation, find: () => Promise<Proposal>): Promise<Outcome> {
  const { proposal, plan } = await approve(project, host, find);
  return {
    json: { proposals: [proposalJson(proposal, plan)] },
    lines: [`Done: ${proposal.title}`, ...changedFileLines(plan), ...(plan.notes ?? [])],
  };
}
