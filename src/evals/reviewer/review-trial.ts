import type { ScratchCopy } from '../../copies/scratch-copy';
import { maskSecrets } from '../../inbox/mask-secrets';
import { fenceFor } from '../../project/wording';
import type { Grade } from '../graders/grade';
import { applyToStart } from '../tasks/patches';
import { gradeReview } from './grade-review';
import { patchFileOf, type Review } from './review';

/** In words, as a sample in JSON would be read as a finding of a command that repeats its input. */
const FORM = `Change nothing. The change is in the working tree, uncommitted, and its diff is below.
Answer with one JSON object whose key findings holds a list, which is empty if the change can go in as it is. Give each entry a path, a line (counted after the change), a priority (the letter P and a digit, from 0 for the most urgent to 3), a message, and the rule of this project that it rests on, if any, with the file that states it.`;

export interface ReviewTrial {
  readonly prompt: string;
  grade(answer: string): Promise<Grade[]>;
}

/** Puts the change into the copy. The diff is git's own, so no name or message of the saved patch tells the case. */
export async function startReview(copy: ScratchCopy, request: string, review: Review): Promise<ReviewTrial> {
  await applyToStart(copy, patchFileOf(review.case), review.patch);
  await copy.git(['add', '--all', '--intent-to-add']);
  const diff = await copy.git(['-c', 'core.quotePath=false', 'diff', '--no-renames', copy.commit, '--']);
  const fence = fenceFor(diff);
  return {
    prompt: `${request}\n\n${FORM}\n\n${fence}diff\n${diff.trimEnd()}\n${fence}\n`,
    grade: async (answer) => gradeReview(review, diff, await maskSecrets(answer)),
  };
}
