import { namesAskedFor, readTasks, reviewTaskNames } from '../evals/tasks/read-tasks';
import { EVALS_PATH } from '../project/project';
import { listed } from '../project/wording';
import { missNumber } from './arguments';
import { command } from './command';
import { filesJson, problemJson } from './json';
import { changedFileLines, columns, problemLine } from './lines';

export const evalNewCommand = command({
  usage: 'new <miss>',
  summary: 'make a task from a miss, its session and the commit that fixed it',
  options: {
    '--name <name>': "the task's name, in place of one made from the request",
    '--fix <commit>': 'the commit that fixed it, in place of a search for one',
    '--base <commit>': 'the commit that the agent starts from',
    '--holdout': 'report it apart from the tasks that the harness was tuned on',
  },
  example: 'misslog eval new 2 --fix 4be19c7',

  async run({ project, host, args: [miss = ''], options, signal }) {
    const number = missNumber(miss);
    const [{ planTask }, { openIndex }, { applyPlan }] = await Promise.all([
      import('../evals/tasks/new-task'),
      import('../sessions/read-sessions'),
      import('../changes/journal'),
    ]);
    const sessions = () => openIndex(project, { signal, dist: host.dist });
    const { plan, ...task } = await planTask(project, number, sessions, options);
    await applyPlan(project, plan);
    return {
      json: { ...task, files: filesJson(plan) },
      lines: [
        `Added the task "${task.name}".`,
        ...changedFileLines(plan),
        ...task.sources,
        ...(task.missing.length > 0 ? ['Still to do:', ...task.missing.map((line) => `  ${line}`)] : []),
        `Read it, then run "misslog eval validate ${task.name}". "misslog undo" takes it away.`,
      ],
    };
  },
});

export const evalValidateCommand = command({
  usage: 'validate [tasks...]',
  summary: 'check that each task fails untouched, and passes with its sample answer',
  options: {
    '--reviewers': 'check the review tasks',
    '--agent <id>': 'have this agent, which may only read, answer the model graders',
    '--agent-command <command>': 'have a program that reads the prompt on stdin answer them',
    '--model <server:name>': 'have ollama:NAME or lmstudio:NAME answer them',
  },
  example: 'misslog eval validate cancel-a-booking',

  async run({ project, terminal, args, options, signal }) {
    const { reviewers, ...choice } = options;
    const read = readTasks(project, namesAskedFor(project, args, reviewers));
    const judge =
      Object.keys(choice).length > 0
        ? await (await import('../evals/graders/judge')).judgeFor(project, { ...choice, noSandbox: true })
        : undefined;
    const { validateTasks, validationLabel } = await import('../evals/validate');
    const tasks = await terminal.withProgress('Validating', (onProgress) =>
      validateTasks(project, read, { judge, signal, onProgress }),
    );
    const ok = tasks.every((task) => task.ok);
    const rows = tasks.map((task) => [validationLabel(task), task.name, task.reason]);
    const unsaid = read.problems.filter(({ message }) => !tasks.some(({ reason }) => reason.endsWith(message)));
    const isChecked = (folder: string) => tasks.some(({ name }) => name.split('/')[0] === folder);
    const left = args.length > 0 ? [] : reviewTaskNames(project).filter((name) => !isChecked(name));
    return {
      json: { ok, tasks, problems: read.problems.map(problemJson) },
      lines: [
        ...(tasks.length > 0 ? columns(rows) : [`${EVALS_PATH} has no task. Make one with "misslog eval new MISS".`]),
        ...unsaid.map(problemLine),
        ...(left.length > 0 ? [`Review tasks are checked with --reviewers: ${listed(left)}.`] : []),
      ],
      exitCode: ok ? 0 : 1,
    };
  },
});
