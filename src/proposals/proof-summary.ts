import { counted, withCommas } from '../project/wording';
import type { WrittenRule } from '../rules/written-rules';
import type { Counts } from './proof';
import type { Proposal } from './proposal';

/** Claims no more than was seen. */
export function summaryOf(proposal: Proposal, counts: Counts): string {
  const { guards, draft, enforces } = proposal;
  if (!draft) return proposal.reason;
  if (guards.length === 0) {
    return draft.check
      ? 'A check cannot be replayed, and its command does not run before you approve it.'
      : 'A written rule cannot be tried beforehand. Log the miss if it happens again.';
  }
  const { calls, commits, answer } = counts;
  const hasPast = calls.of + commits.of + counts.logged.caught > 0;
  const wasSeen = enforces ? calls.caught + commits.caught > 0 : counts.logged.unseen < counts.logged.of;
  return [
    !wasSeen && answer === null && 'It does not catch its own miss, as acted out from its words.',
    !hasPast && 'There is nothing to replay: no past session or commit here could show it.',
    hasPast && (enforces ? describeBreaches(enforces, counts) : ofMiss(counts)),
    counts.earlier &&
      `${counts.earlier === calls.caught ? 'That was' : `${counts.earlier} of those came`} before the rule's line was last committed.`,
    commits.of === 1 && `It ${commits.caught ? 'flags' : 'does not flag'} the last commit.`,
    commits.of > 1 && `It flags ${commits.caught || 'none'} of the last ${counted(commits.of, 'commit')}.`,
    calls.unseen > 0 && `${counted(calls.unseen, 'call')} could not be judged.`,
    !wasSeen && answer && `Tried on the mistake acted out, it answers: ${answer}`,
  ]
    .filter(Boolean)
    .join(' ');
}

export function describeBreaches({ item: { path: file } }: WrittenRule, { calls: { caught, of } }: Counts): string {
  if (of === 0) return 'There is no past session to replay.';
  if (caught === 0) return `None of ${counted(of, 'past call')} broke this rule in ${file}.`;
  const all = caught === 1 ? 'it' : caught === 2 ? 'both' : `all ${withCommas(caught)}`;
  return `This rule in ${file} was broken ${caught === 1 ? 'once' : counted(caught, 'time')}. This guard catches ${all}.`;
}

function ofMiss({ logged, calls }: Counts): string {
  if (logged.unseen === logged.of) {
    return calls.of === 0
      ? 'There is no past session to replay.'
      : `It would have caught ${calls.caught} of ${counted(calls.of, 'past call')}. No logged case could be traced to one.`;
  }
  const unseen = logged.unseen > 0 ? ` (${logged.unseen} could not be traced to a session)` : '';
  const others = calls.of > 0 ? `, and ${calls.caught} of ${counted(calls.of, 'other call')}` : '';
  const tally = `${logged.caught} of the ${counted(logged.of, 'logged case')}${unseen}${others}`;
  return `${logged.caught === 0 ? 'It does not catch its own miss. ' : ''}It would have caught ${tally}.`;
}
