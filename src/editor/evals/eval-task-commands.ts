import { planTask, type TaskChoices } from '../../evals/tasks/new-task';
import { readTasks } from '../../evals/tasks/read-tasks';
import { validateTasks, validationLabel } from '../../evals/validate';
import { MisslogError } from '../../project/errors';
import type { Project } from '../../project/project';
import { recentCommits } from '../../replay/commits';
import { type CommandContext, refuseUnsaved } from '../commands/command-context';
import { askText, pick } from '../display/ask';
import { cancellable, inStatusBar } from '../display/progress';
import { previewAndApply } from '../plans/preview-and-apply';

const STEP = { title: 'New Eval', ignoreFocusOut: true };
export const NO_TASK = 'There is no eval task yet. Make one with "New Eval from a Miss".';

export async function newEval(context: CommandContext): Promise<void> {
  const { repository } = context;
  const miss = context.miss ?? (await chooseMiss(context));
  if (miss === undefined) return;
  const { project, sessions } = repository;
  const make = (choices?: TaskChoices) =>
    inStatusBar('Making a task', () => planTask(project, miss, () => Promise.resolve(sessions.index), choices));
  const { unsure, fix: guess } = await make();
  const request = unsure.request ? await askText({ ...STEP, prompt: 'What was the agent asked to do?' }) : '';
  if (request === undefined) return;
  const chosen = unsure.fix ? await chooseFix(project, guess) : {};
  if (!chosen) return;
  const { plan, missing } = await make({ request, fix: chosen.fix });
  await previewAndApply(context, plan, missing.length > 0 ? ['Its first lines say what is left to do.'] : []);
}

/** Enter takes the guess, or else goes on without a fix. */
async function chooseFix(project: Project, guess: string | null): Promise<{ fix?: string } | undefined> {
  const commits = await recentCommits(project);
  const others = commits.filter(({ id }) => id !== guess).map(({ id, summary }) => ({ label: summary, fix: id }));
  const first = guess
    ? { label: commits.find(({ id }) => id === guess)?.summary ?? guess, description: 'a guess', fix: guess }
    : { label: 'None, or not yet', fix: undefined };
  if (others.length === 0) return first;
  return pick([first, ...others], {
    ...STEP,
    placeHolder: 'Which commit put it right? Its tests will grade the task.',
  });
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
  return (await pick(items, { ...STEP, placeHolder: 'From which miss?' }))?.id;
}
