import type { ScratchCopy } from '../../copies/scratch-copy';
import { entryAt } from '../../project/file-kind';
import { absolutePath } from '../../project/paths';
import { asSentence } from '../../project/wording';
import { needsCommands } from '../graders/diff-graders';
import { gradeWorkspace } from '../graders/grade-workspace';
import { applyToStart } from '../tasks/patches';
import type { Task } from '../tasks/task';
import { patchFileOf, type Review } from './review';

/** Words that tell a reviewer which case it has. */
const TELLING = /\b(?:planted|look-?alike|(?:deliberate|intentional)(?:ly)? (?:bug|breach|violation|wrong|broken))\b/i;

/** Throws where the patch does not apply. A guard has to catch the breach, and nothing else. */
export async function validateCase(
  copy: ScratchCopy,
  task: Task,
  { case: name, patch, rule }: Review,
): Promise<{ ok: boolean; proven: boolean; reason: string }> {
  const fault = (reason: string) => ({ ok: false, proven: false, reason });
  const file = patchFileOf(name);
  await applyToStart(copy, file, patch);
  const diff = await copy.diff();
  if (diff.trim() === '') return fault(`${file} changes nothing that git would show.`);
  const word = TELLING.exec(diff.replace(/^[^+].*$/gm, ''))?.[0];
  if (word) return fault(`${file} says "${word}", which tells the reviewer what it is given.`);

  const [grader] = task.graders;
  const lacksSource = name === 'breach' && rule.source && !entryAt(absolutePath(copy.root, rule.source));
  const aside = lacksSource ? ` Its start has no ${rule.source}, so only an arm can bring the rule.` : '';
  if (grader?.kind !== 'guard' || needsCommands(grader.guard))
    return { ok: true, proven: false, reason: `It applies. No guard can tell whether it breaks the rule.${aside}` };
  const [grade] = await gradeWorkspace(copy, task);
  const [guard, detail] = [`the guard "${grader.id}"`, asSentence(grade?.detail ?? '')];
  if (grade?.verdict === 'error') return fault(`It could not be judged by ${guard}: ${detail}`);
  const isCaught = grade?.verdict === 'fail';
  if (isCaught !== (name === 'breach'))
    return fault(isCaught ? `It should keep the rule, but ${guard} catches it: ${detail}` : `It gets past ${guard}.`);
  return {
    ok: true,
    proven: true,
    reason: `It applies, and ${guard} ${isCaught ? 'catches it' : 'lets it be'}.${aside}`,
  };
}
