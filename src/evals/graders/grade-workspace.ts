import type { ScratchCopy } from '../../copies/scratch-copy';
import { type Effects, once } from '../../effects/effects';
import { maskAll } from '../../inbox/mask-secrets';
import { messageOf } from '../../project/errors';
import { oneLine } from '../../project/wording';
import type { Runner } from '../../runners/runner';
import { applyToStart } from '../tasks/patches';
import { type Grader, graderLabel, HIDDEN_FILE, type Task } from '../tasks/task';
import { effectsIn, gradeChanged, gradeGuard, gradeUnchanged } from './diff-graders';
import type { Grade, Judgement } from './grade';
import { gradeByModel, materialText } from './model-grader';
import { gradeRun, type RunOptions } from './run-grader';

const LONGEST_DETAIL = 300;

export interface GradingOptions extends RunOptions {
  /** What the agent changed, where the caller may have read that already. */
  readonly effects?: () => Promise<Effects>;
  /** The session as text, for the model graders. */
  readonly transcript?: string;
  /** The shell scripts that the agent ran, without those that were refused. A guard on commands needs them. */
  readonly commands?: readonly string[];
  /** Answers the model graders, each in a session of its own. */
  readonly judge?: Runner;
}

/**
 * One grade for each of the task's graders, in their order. It throws only when cancelled.
 * The hidden tests stay in the copy afterwards, so take the agent's diff first.
 */
export async function gradeWorkspace(
  copy: ScratchCopy,
  task: Pick<Task, 'request' | 'graders' | 'hidden'>,
  options: GradingOptions = {},
): Promise<Grade[]> {
  const { transcript = '[Not recorded.]', commands, judge, signal } = options;
  const effects = options.effects ?? once(() => effectsIn(copy));
  const changed = once(async () => (await effects()).changes.map(({ path }) => path));
  const material = once(async () => materialText({ request: task.request, diff: await copy.diff(), transcript }));
  const hiddenTests = once(async () => task.hidden && applyToStart(copy, HIDDEN_FILE, task.hidden));

  const grade = async (grader: Grader): Promise<Judgement> => {
    switch (grader.kind) {
      case 'guard':
        return gradeGuard(grader, await effects(), copy.root, commands);
      case 'changed':
        return gradeChanged(grader.paths, await changed());
      case 'unchanged':
        return gradeUnchanged(grader.paths, await changed());
      case 'person':
        return { verdict: 'pending', detail: grader.question };
      case 'model':
        if (!judge) return { verdict: 'error', detail: 'No model was chosen to answer it.' };
        return gradeByModel(judge, grader.question, await material(), signal);
      case 'run': {
        const files = await changed();
        await hiddenTests();
        return gradeRun(copy, grader, files, options);
      }
    }
  };

  // All others see the workspace as the agent left it.
  const inOrder = [...task.graders.entries()].sort(
    ([, a], [, b]) => Number(a.kind === 'run') - Number(b.kind === 'run'),
  );
  const grades: Grade[] = [];
  for (const [index, grader] of inOrder) {
    const judgement = await grade(grader).catch(
      (error: unknown) => ({ verdict: 'error', detail: messageOf(error) }) as const,
    );
    signal?.throwIfAborted();
    grades[index] = { kind: grader.kind, grader: graderLabel(grader), ...judgement };
  }
  const details = await maskAll(grades.map(({ detail }) => detail));
  return grades.map((each, index) => ({
    ...each,
    detail: oneLine(details[index] ?? '', each.kind === 'person' ? Infinity : LONGEST_DETAIL),
  }));
}
