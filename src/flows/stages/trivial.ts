// A guess from the task's words, which is then held against what the agent really changed.
import { diffLines } from 'diff';
import { mentionFinder } from '../../impact/mentions';
import { listFiles } from '../../project/git';
import { pace } from '../../project/pace';
import { counted } from '../../project/wording';
import type { StepContext, StepEnd } from '../engine/context';
import { sourceChanges } from './handed-over';
import type { Stage } from './stage-schema';

const LONGEST_TASK = 160;
/** Added and removed ones together. */
const MOST_LINES = 20;
const SMALL =
  /\b(?:typos?|spelling|misspel\w+|grammar|wording|reword|punctuation|whitespace|indentation|docstring|(?:the|a|stale|outdated) comment (?:in|on|above)|bump|rename (?:the |a )?(?:local|variable)|one[- ]line(?:r)?)\b/i;
const WIDE = /\b(?:all|every\w*|across|throughout|and|also|then|implement|feature|support|refactor|migrat\w+)\b/i;

/** On entering the first step. */
export async function skipIfTrivial({
  project,
  run,
  step,
  visit,
  note,
}: StepContext<Stage>): Promise<StepEnd | undefined> {
  const task = run.task.trim();
  if (!step.ifTrivial || run.visits.length > 1 || visit.calls.length > 0) return undefined;
  if (!/^trivial:/i.test(task)) {
    if (task.length > LONGEST_TASK || task.includes('\n') || !SMALL.test(task) || WIDE.test(task)) return undefined;
    if ((await mentionFinder(await listFiles(project), pace()))(task).length > 1) return undefined;
  }
  note(`The task was taken for trivial, and went straight to "${step.ifTrivial}".`);
  return { state: 'go-to', to: step.ifTrivial };
}

/** After the step that a trivial change went to. */
export async function returnIfNotTrivial(context: StepContext<Stage>): Promise<StepEnd | undefined> {
  const { run, step, note } = context;
  const [first] = run.flow.steps;
  const entered = run.visits.filter((visit) => visit.step === first?.id);
  if (first?.kind !== 'stage' || first.ifTrivial !== step.id || entered.length > 1 || entered[0]?.to !== step.id)
    return undefined;
  const changes = await sourceChanges(context);
  const isSmall = (before = '', after = '') => diffLines(before, after, { maxEditLength: MOST_LINES }) !== undefined;
  if (changes.length <= 1 && changes.every(({ before, after }) => isSmall(before(), after()))) return undefined;
  const size = changes.length > 1 ? counted(changes.length, 'file') : `more than ${MOST_LINES} lines`;
  const reason = `The change touches ${size}, so it is not trivial and takes every step. Its edits stay in the tree.`;
  note(reason);
  return { state: 'go-to', to: first.id, reason };
}
