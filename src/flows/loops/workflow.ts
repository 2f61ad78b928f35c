import { sha256 } from '../../project/sha256';
import type { StepOf } from '../definitions/flow';
import { callAgent } from '../engine/call-agent';
import type { StepContext, StepEnd } from '../engine/context';
import { bullets } from '../engine/prompt';
import type { Round } from '../runs/run';
import { checkRound } from './check-round';
import { gradeRubric } from './grade-rubric';
import { endingAfter, hasWorked } from './loop-ending';
import { withPersonsWork } from './persons-work';
import { recordCatches } from './record-catches';
import { describeRound, failureParts, roundPrompt } from './round-prompt';

/** The agent works, the checks and guards run, and if they pass, another session grades the rubric. */
export async function workToRubric(context: StepContext<StepOf<'workflow'>>): Promise<StepEnd> {
  const { step, visit } = context;
  for (;;) {
    const [last, number] = [visit.rounds.at(-1), visit.rounds.length + 1];
    const ending = last && endingAfter(context, last);
    if (ending) return ending;
    if (!hasWorked(context, number)) {
      const own = [{ title: 'Done means', text: bullets(step.rubric) }, ...(last ? failureParts(context, last) : [])];
      await callAgent(context, { round: number, prompt: await roundPrompt(context, number, own) });
    }
    const round = await withPersonsWork(context, () => gradedRound(context, number));
    await recordCatches(context, round);
    visit.rounds.push(round);
    await context.save();
    context.progress(`Round ${number}: ${describeRound(round)}`);
  }
}

async function gradedRound(context: StepContext<StepOf<'workflow'>>, number: number): Promise<Round> {
  const round = await checkRound(context, number);
  if (round.failures === 0) {
    const changes = await context.tree.changes();
    // A grader words its reasons anew each time, and one line may take several passes. So only idleness is stuck.
    const state = changes.map(({ path, after }) => [path, after()]);
    round.rubric = await gradeRubric(context, round, changes);
    round.signature = sha256(JSON.stringify([round.rubric.map(({ pass }) => pass), state]));
  }
  return round;
}
