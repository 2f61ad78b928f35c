// The person's work goes back where the agent removed it, unless it is what made a check fail.
import { linesNamed } from '../../evals/reviewer/places';
import type { LoopStep } from '../definitions/loop-schema';
import type { StepContext } from '../engine/context';
import type { Round } from '../runs/run';
import { isGreen, isLast } from './loop-ending';

/** Each try runs all checks. */
const MAX_TRIES = 12;

/** Gives the round of the tree as it is left. `assess` runs once, unless there is work to put back. */
export async function withPersonsWork(context: StepContext<LoopStep>, assess: () => Promise<Round>): Promise<Round> {
  let round = await assess();
  // A check that still fails cannot show whether the work breaks it, and the agent would have to mend that twice.
  if (!isGreen(round) && round.blockedBy.length === 0 && !isLast(context, round)) return round;
  const wiped = await context.tree.wiped();
  if (!wiped) return round;

  const { putBack, pieces } = wiped;
  const sender = context.run.visits.at(-2);
  // No check shows what a review objected to.
  const wanted = pieces.filter(({ kept }) => sender?.state !== 'go-to' || !linesNamed(sender.reason ?? '', kept.path));
  const groups = wanted.length > 0 ? [wanted] : [];
  let isCurrent = true;
  // A group that does harm is halved, and its halves join the queue.
  for (const [tries, group] of groups.entries()) {
    if (tries === MAX_TRIES) break;
    context.progress(`Round ${round.number}: putting back your work that the agent removed.`);
    const takeOut = await putBack.put(group);
    const tried = await assess();
    isCurrent = !isWorse(tried, round);
    if (isCurrent) round = tried;
    else await takeOut();
    const half = group.length >> 1;
    if (!isCurrent && half > 0) groups.push(group.slice(0, half), group.slice(half));
  }
  if (!isCurrent) round = await assess();
  // So that the end of the run does not change the tree that this round describes.
  putBack.holdOut(await putBack.pieces());
  return round;
}

/** Work whose removal a guard blocks, such as a failing test, belongs in the tree whatever the checks say. */
function isWorse(tried: Round, earlier: Round): boolean {
  const blocks = ({ findings, blockedBy }: Round) => findings.filter(({ source }) => blockedBy.includes(source)).length;
  if (blocks(tried) !== blocks(earlier)) return blocks(tried) > blocks(earlier);
  return (
    earlier.checks.some(({ status }, index) => status === 'passed' && tried.checks[index]?.status !== 'passed') ||
    (earlier.rubric ?? []).some(({ pass }, index) => pass && !tried.rubric?.[index]?.pass)
  );
}
