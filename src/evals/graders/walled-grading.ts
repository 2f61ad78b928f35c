import type { ScratchCopy } from '../../copies/scratch-copy';
import { withCleanHome } from '../../runners/clean-home';
import { withRunFolder } from '../../runners/run-folder';
import type { Sandbox } from '../../runners/sandbox';
import { wallsAround } from '../../runners/walls';
import type { Grade } from './grade';
import { gradeWorkspace, type GradingOptions } from './grade-workspace';
import type { Task } from '../tasks/task';

export interface Confinement {
  /** The person's trees and local state. */
  readonly hidden: readonly string[];
  /** The system's sandbox, where the run has one. */
  readonly around?: Sandbox['around'];
}

/** A `run` grader runs what the agent wrote, so it gets a home of its own, and the agent's walls where there are any. */
export function gradeWithin(
  { hidden, around }: Confinement,
  copy: ScratchCopy,
  task: Task,
  options: GradingOptions,
): Promise<Grade[]> {
  if (!task.graders.some(({ kind }) => kind === 'run')) return gradeWorkspace(copy, task, options);
  return withRunFolder((folder) =>
    withCleanHome(folder, [], ({ env }) => {
      const walls = wallsAround(folder, { writable: [copy.root], hidden }, '');
      const wrap = around && ((command: string, cwd: string) => around(command, walls, { cwd, temp: folder.temp }));
      return gradeWorkspace(copy, task, { ...options, env, wrap });
    }),
  );
}
