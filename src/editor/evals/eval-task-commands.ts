import { planTask } from '../../evals/tasks/new-task';
import { readTasks } from '../../evals/tasks/read-tasks';
import { validateTasks, validationLabel } from '../../evals/validate';
import { MisslogError } from '../../project/errors';
import { asSentence } from '../../project/wording';
import { type CommandContext, refuseUnsaved } from '../commands/command-context';
import { pick } from '../display/ask';
import { cancellable } from '../display/progress';
import { previewAndApply } from '../plans/preview-and-apply';

export const NO_TASK = 'There is no eval task yet. Make one with "New Eval from a Miss".';

export async function newEval(context: CommandContext): Promise<void> {
  const { repository } = context;
  const miss = context.miss ?? (await chooseMiss(context));
  if (miss === undefined) return;
  const task = await cancellable('Making a task', () =>
    planTask(repository.project, miss, () => Promise.resolve(repository.sessions.index)),
  );
  if (task) await previewAndApply(context, task.plan, task.missing.map(asSentence));
}

export async function validateEvals({ repository, task, documents }: CommandContext): Promise<void> {
  const read = readTasks(repository.project, task === undefined ? [] : [task]);
  if (read.tasks.length + read.problems.length === 0) throw new MisslogError(NO_TASK);
  refuseUnsaved(
    repository,
    [...read.tasks, ...read.problems].map(({ path }) => path),
  );
  const results = await cancellable('Validating tasks', (options) => validateTasks(repository.project, read, options));
  const paragraphs = results?.map((result) => `${result.name}: ${validationLabel(result)}\n  ${result.reason}\n`);
  if (paragraphs) await documents.show(`${repository.name}/Validated tasks`, paragraphs.join('\n'));
}

async function chooseMiss({ repository }: CommandContext): Promise<number | undefined> {
  const { misses } = (await repository.current()).log;
  if (misses.length === 0) throw new MisslogError('A task is made from a miss, and none is logged yet.');
  const items = misses.toReversed().map(({ id, what }) => ({ label: `#${id} ${what}`, id }));
  return (await pick(items, { title: 'New Eval', placeHolder: 'From which miss?' }))?.id;
}
