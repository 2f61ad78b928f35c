import { MisslogError } from '../project/errors';
import { proposeForMiss } from './for-miss';
import type { Proposal } from './proposal';
import { revise } from './revisions';
import type { Situation } from './situation';

/** The answer is tried before it is kept, so that one which cannot be used leaves the question open. */
export async function answerQuestion(
  situation: Situation,
  { miss, question, subject, id }: Proposal,
  text: string,
): Promise<void> {
  const answer = text.trim();
  if (!miss || !question) throw new MisslogError(`The proposal ${id} has no open question.`);
  if (!answer) throw new MisslogError('The answer is empty.');
  await proposeForMiss(situation, miss, answer);
  revise(situation.project, subject, { answer });
}
