import { MisslogError } from '../../project/errors';
import type { Project } from '../../project/project';
import { listRuns, readRun } from '../runs/store';
import { flagsOf, meansFor, soundTasks } from './means';
import { type EvalOptions, USUAL } from './options';
import type { EvalPlan } from './plan';
import { readSetup } from './setup';

/** These leave what a trial is as it was. */
const MAY_CHANGE = ['lanes', 'maxCost', 'noProbe'];

/** Options may be given again, so that the same command line with --resume goes on. */
export async function planResume(project: Project, options: EvalOptions): Promise<EvalPlan> {
  const run =
    typeof options.resume === 'string'
      ? readRun(project, options.resume)
      : listRuns(project).find(({ state }) => state !== 'finished');
  if (!run) throw new MisslogError('No run of this clone has trials left to do.');
  if (run.state !== 'interrupted')
    throw new MisslogError(`The run ${run.id} ${run.state === 'live' ? 'is still going on' : 'has finished'}.`);
  const setup = readSetup(project, run.id);
  if (!setup) throw new MisslogError(`The run ${run.id} was not started in this clone, so it cannot go on here.`);

  const [earlier, given] = [{ ...USUAL, ...setup.flags } as typeof setup.flags, flagsOf(options)];
  const changed = Object.keys(given).find(
    (name) => !MAY_CHANGE.includes(name) && String(given[name]) !== String(earlier[name]),
  );
  if (changed) {
    const flag = changed === 'tasks' ? 'list of tasks' : `--${changed.replace(/[A-Z]/g, '-$&').toLowerCase()}`;
    throw new MisslogError(`The run ${run.id} was started with another ${flag}. Leave that out, or start a new run.`);
  }
  const flags = { ...setup.flags, ...given };
  const present = soundTasks(project, (flags as EvalOptions).tasks);
  const tasks = present.filter(({ name, digest }) =>
    run.tasks.some((each) => each.name === name && each.digest === digest),
  );
  const edited = run.tasks.find(({ name }) => !tasks.some((task) => task.name === name));
  if (edited)
    throw new MisslogError(`The task ${edited.name} has changed since the run began. Put it back, or start a new run.`);
  const means = await meansFor(project, flags, tasks);
  const sandbox = await means.worker.sandboxFor(means.tools);
  if (sandbox !== run.sandbox)
    throw new MisslogError(
      `The run ${run.id} began with the sandbox "${run.sandbox}", and would now have "${sandbox}".`,
    );
  return { ...means, project, run, tasks, setup: { ...setup, flags } };
}
