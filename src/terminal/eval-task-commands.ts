import { readTasks } from '../evals/tasks/read-tasks';
import { EVALS_PATH } from '../project/project';
import type { RunnerChoice } from '../runners/runners';
import type { CommandSpec } from './command';
import { columns, problemJson } from './terminal';

export const evalValidateCommand: CommandSpec = {
  usage: 'validate [tasks...]',
  summary: 'check that each task fails untouched, and passes with its sample answer',
  options: {
    '--working-tree': 'start a task without a base from the working tree, not from HEAD',
    '--agent <id>': 'have this agent, which may only read, answer the model graders',
    '--agent-command <command>': 'have a program that reads the prompt on stdin answer them',
    '--model <server:name>': 'have ollama:NAME or lmstudio:NAME answer them',
  },
  example: 'misslog eval validate cancel-a-booking',

  async run({ project, terminal, args, options, signal }) {
    const { workingTree, ...choice } = options as RunnerChoice & { workingTree?: boolean };
    const read = readTasks(project, args);
    const judge =
      Object.keys(choice).length > 0
        ? await (await import('../runners/runners')).runnerFor(project, choice)
        : undefined;
    const { validateTasks } = await import('../evals/validate');
    const tasks = await terminal.withProgress('Validating', (onProgress) =>
      validateTasks(project, read, { from: workingTree ? 'working-tree' : undefined, judge, signal, onProgress }),
    );
    const ok = tasks.every((task) => task.ok);
    const rows = tasks.map((task) => [task.proven ? 'ok' : task.ok ? 'unproven' : 'not ok', task.name, task.reason]);
    const unsaid = read.problems.filter(({ message }) => !tasks.some(({ reason }) => reason.endsWith(message)));
    return {
      json: { ok, tasks, problems: read.problems.map(problemJson) },
      lines: [
        ...(tasks.length > 0 ? columns(rows) : [`${EVALS_PATH} has no task. Make one with "misslog eval new MISS".`]),
        ...unsaid.map((problem) => terminal.problemLine(problem)),
      ],
      exitCode: ok ? 0 : 1,
    };
  },
};
