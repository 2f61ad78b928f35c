import { appendFile } from 'node:fs/promises';
import path from 'node:path';
import { messageOf, MisslogError } from '../project/errors';
import { command } from './command';
import { workflowOutcome } from './workflow-outcome';

export const evalMergeCommand = command({
  usage: 'merge [shards...]',
  summary: 'make one run of its shards: files or folders from "eval run --out", or runs of this clone',
  options: {
    '--fail-on-regression': 'exit 1 where the result shows a regression',
    '--summary <file>': 'add the result to this file, as Markdown',
    '--out <path>': 'also write the whole run to this file or folder, with secrets masked',
  },
  example: 'misslog eval merge ../shards --fail-on-regression',

  async run({ project, args, options }) {
    const { out, summary, failOnRegression } = options;
    const [{ mergeRuns }, { writeCarried }, { resultMarkdown }, { resultOutcome }] = await Promise.all([
      import('../evals/sharing/merge-runs'),
      import('../evals/sharing/carried-run'),
      import('../evals/results/markdown'),
      import('./eval-report-command'),
    ]);
    const run = await mergeRuns(project, args);
    const { json, lines } = resultOutcome(project, run);
    if (out !== undefined) await writeCarried(project, run, out);
    if (summary !== undefined)
      await appendFile(path.resolve(project.root, summary), resultMarkdown(project, run, json)).catch(
        (error: unknown) => {
          throw new MisslogError(
            `The run is stored as ${run.id}, but its summary cannot be written: ${messageOf(error)}`,
          );
        },
      );
    return { json, lines, exitCode: failOnRegression && json.regressions.length > 0 ? 1 : 0 };
  },
});

export const evalWorkflowCommand = command({
  usage: 'workflow',
  summary: 'write a GitHub Actions workflow that runs the tasks when the harness or the model changes',
  options: {
    '--agent <id>': "the agent to install and run (the config's first)",
    '--agent-command <command>': 'any program that reads a prompt on stdin and works in its folder',
    '--model <name>': 'the model to pin',
    '--trials <count>': 'for each task and arm',
    '--shards <count>': 'how many machines share the tasks (up to 4)',
    '--max-cost <amount>': 'for all shards together: dollars or credits, or tokens such as 20M-tokens',
    '--secret <name>': 'the repository secret that holds the key',
    '--reviewers': 'run the review tasks, in a workflow of their own',
  },
  example: 'misslog eval workflow --agent claude --model sonnet --max-cost 20',

  async run(invocation) {
    const { planEvalWorkflow } = await import('../evals/sharing/plan-workflow');
    return workflowOutcome(invocation, await planEvalWorkflow(invocation.project, invocation.options));
  },
});
