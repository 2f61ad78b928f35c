// Whether a task can tell work that is done from work that is not.
import { MisslogError } from '../project/errors';
import { type Project, requireRepository, requireTrust } from '../project/project';
import { asSentence, counted } from '../project/wording';
import { needsCommands } from './graders/diff-graders';
import { type Grade, outcomeOf } from './graders/grade';
import type { GradingOptions } from './graders/grade-workspace';
import { gradeWithin } from './graders/walled-grading';
import { validateCase } from './reviewer/validate-case';
import { applyToStart } from './tasks/patches';
import type { Tasks } from './tasks/read-tasks';
import { startingCopy } from './tasks/starting-copy';
import { type Grader, SOLUTION_FILE, type Task } from './tasks/task';

export interface Validation {
  readonly name: string;
  /** No fault was found. */
  readonly ok: boolean;
  /** It was seen both to fail untouched and to pass with its sample answer. */
  readonly proven: boolean;
  readonly reason: string;
  /** Absent where it was not graded. */
  readonly untouched?: readonly Grade[];
  readonly solution?: readonly Grade[];
}

export interface ValidateOptions extends Pick<GradingOptions, 'judge' | 'signal'> {
  readonly onProgress?: (done: number, total: number) => void;
}

/** One task at a time, as the tests of two could want the same port. A task that cannot be read is not ok. */
export async function validateTasks(
  project: Project,
  { tasks, problems }: Tasks,
  options: ValidateOptions = {},
): Promise<Validation[]> {
  requireTrust(project);
  requireRepository(project, 'Validating tasks');
  const errors = problems.filter(({ severity }) => severity === 'error');
  const results = new Map<string, Validation>();
  for (const { task: name, path, line, message } of errors.toReversed())
    results.set(name, { name, ...fault(`${path}:${line}: ${message}`) });
  for (const [done, task] of tasks.entries()) {
    options.onProgress?.(done, tasks.length);
    const result = await validateTask(project, task, options).catch((error: unknown) => {
      options.signal?.throwIfAborted();
      if (error instanceof MisslogError) return fault(error.message);
      throw error;
    });
    results.set(task.name, { name: task.name, ...result });
  }
  return [...results.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
}

export function validationLabel({ ok, proven }: Validation): string {
  return proven ? 'ok' : ok ? 'unproven' : 'not ok';
}

type Result = Omit<Validation, 'name'>;

async function validateTask(project: Project, task: Task, { judge, signal }: ValidateOptions): Promise<Result> {
  const canGrade = (grader: Grader) =>
    grader.kind === 'guard'
      ? !needsCommands(grader.guard)
      : grader.kind === 'model'
        ? !!judge
        : grader.kind !== 'person';
  const graders = task.graders.filter(canGrade);
  const dependencies = graders.some(({ kind }) => kind === 'run');
  const copy = await startingCopy(project, task, { signal, dependencies });
  try {
    if (task.review) return await validateCase(copy, task, task.review);
    const grade = () => gradeWithin({ hidden: [] }, copy, { ...task, graders }, { judge, signal });
    const untouched = await grade();
    let solution: Grade[] | undefined;
    if (task.solution) {
      await copy.reset();
      await applyToStart(copy, SOLUTION_FILE, task.solution);
      solution = await grade();
    }
    return { ...conclude(untouched, solution, task.graders.length - graders.length, task), untouched, solution };
  } finally {
    await copy.dispose();
  }
}

/** `unasked` graders need a model, a person or an agent's commands. */
function conclude(
  untouched: readonly Grade[],
  solution: readonly Grade[] | undefined,
  unasked: number,
  { base }: Task,
): Result {
  const told = ({ grader, detail }: Grade) => `"${grader}": ${asSentence(detail)}`;
  const error = [...(solution ?? []), ...untouched].find(({ verdict }) => verdict === 'error');
  if (error) return fault(`It could not be graded. ${told(error)}`);
  const failure = solution?.find(({ verdict }) => verdict === 'fail');
  if (failure) return fault(`It fails with its sample answer. ${told(failure)}`);
  const [before, after] = [outcomeOf(untouched), solution && outcomeOf(solution)];
  if (before === 'pass' && unasked === 0)
    return fault(
      `It passes untouched, so it cannot tell whether any work was done.${base === undefined ? ' Without a base, it starts from the working tree, which may hold the answer.' : ''}`,
    );

  const rest = `${counted(unasked, 'grader')} that ${unasked === 1 ? 'needs' : 'need'} a model, a person or a real run`;
  if (untouched.length === 0) return { ok: true, proven: false, reason: `Nothing was shown: it has only ${rest}.` };
  const proven = before === 'fail' && after === 'pass';
  const sentences = proven
    ? ['It fails untouched, and passes with its sample answer.']
    : [
        before === 'fail' ? 'It fails untouched.' : 'It was not shown to fail untouched: no grader that ran failed it.',
        after === 'pass'
          ? 'It passes with its sample answer.'
          : `It was not shown that it can be passed: ${after ? 'the model could not tell' : `it has no ${SOLUTION_FILE}`}.`,
      ];
  const reason = [...sentences, ...(unasked > 0 ? [`This leaves out ${rest}.`] : [])].join(' ');
  return { ok: true, proven: proven && unasked === 0, reason };
}

function fault(reason: string): Result {
  return { ok: false, proven: false, reason };
}
