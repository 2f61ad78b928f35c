import { MisslogError } from '../../project/errors';
import type { Project } from '../../project/project';
import { boundedRunner } from '../../runners/bounded-runner';
import { type Runner, textToSend } from '../../runners/runner';
import { type RunnerChoice, runnerFor } from '../../runners/runners';
import { workerFor } from '../../runners/workers';
import { startingCopy } from '../tasks/starting-copy';

/**
 * Who answers the model graders. Nothing holds a command to reading, and by default it is the very one that does the
 * tasks, so each question finds it in a copy that is then thrown away.
 */
export async function judgeFor(project: Project, choice: RunnerChoice & { noSandbox?: boolean }): Promise<Runner> {
  const runner = await runnerFor(project, choice);
  const { agentCommand, noSandbox } = choice;
  if (agentCommand === undefined) return runner;
  const worker = await workerFor(project, { agentCommand, noSandbox });
  const hidden = [project.root, project.gitDir ?? []].flat();
  return boundedRunner(runner, async (question, { signal }) => {
    const copy = await startingCopy(project, {});
    const job = { cwd: copy.root, env: copy.env, prompt: textToSend(question), tools: 'all', hidden, signal } as const;
    const { message, error } = await worker.work(job).finally(() => copy.dispose());
    if (error) throw new MisslogError(error.message);
    return message;
  });
}
