import { applyPlan } from '../changes/journal';
import { planReview } from '../evals/reviewer/new-review';
import { command } from './command';
import { filesJson } from './json';
import { changedFileLines } from './lines';

export const evalNewReviewCommand = command({
  usage: 'new-review [guard]',
  summary: 'start a task that measures a reviewer, from a guard or a rule',
  options: {
    '--rule <text>': 'the rule, in words',
    '--source <file>': 'the file that states it',
    '--name <name>': "the task's name",
  },
  example: 'misslog eval new-review layers --source AGENTS.md',

  async run({ project, args: [guard], options }) {
    const { plan, ...task } = await planReview(project, { ...options, guard });
    await applyPlan(project, plan);
    return {
      json: { ...task, files: filesJson(plan) },
      lines: [
        `Added the review task "${task.name}".`,
        ...changedFileLines(plan),
        'Still to do:',
        ...task.missing.map((line) => `  ${line}`),
        `Then run "misslog eval validate ${task.name}". "misslog undo" takes it away.`,
      ],
    };
  },
});
