import { outcomeOfTrial } from '../evals/runs/slots';
import { type EvalOptions, USUAL } from '../evals/trials/options';
import type { Progress } from '../evals/trials/run-eval';
import { MisslogError } from '../project/errors';
import { describeCost } from '../sessions/cost';
import { command, type Invocation } from './command';

export const evalRunCommand = command({
  usage: 'run [tasks...]',
  summary: 'have an agent do the tasks under two versions of the harness, and compare them',
  options: {
    '--agent <id>': 'the agent that does the tasks',
    '--agent-command <command>': 'or a program that reads the prompt on stdin and works in its folder',
    '--model <name>': "pin the model, by the agent's own name for it",
    '--before <ref>': 'the harness as of this commit (default: HEAD)',
    '--after <ref>': 'against the one as of this commit (default: the working tree)',
    '--without <item>': 'the working tree without this item, against it as it is',
    '--ablate': 'the same for each item in turn',
    '--proposal <id>': 'the working tree as it is, against it with this proposal',
    '--trials <number>': `for each task and arm (default: ${USUAL.trials})`,
    '--lanes <number>': `how many trials run at once (default: ${USUAL.lanes})`,
    '--timeout <seconds>': `for the agent in one trial (default: ${USUAL.timeout})`,
    '--max-cost <amount>': "in the agent's dollars or credits, or in tokens: 5, 2M-tokens",
    '--shard <i/n>': 'run only the i-th of n shares of the tasks',
    '--out <path>': 'also write the run to this file or folder for "eval merge", with secrets masked',
    '--reviewers': 'run the review tasks, which measure a reviewer',
    '--resume [id]': 'go on with a run, by default the latest that has trials left',
    '--judge <agent|server:name>': 'who answers the model graders (default: the same agent)',
    '--judge-command <command>': 'or a program that does',
    '--no-sandbox': 'let the agent use every tool outside a sandbox',
    '--no-probe': 'skip the short run that proves sign-in and hooks',
  },
  example: 'misslog eval run --agent claude --before HEAD~1 --after HEAD --trials 5',

  async run(invocation) {
    const { project, host, terminal, args, options, signal } = invocation;
    const { proposal, sandbox, probe, reviewers, out, ...flags } = options;
    const [{ planEval }, { describePlan }, { namesAskedFor }] = await Promise.all([
      import('../evals/trials/plan-eval'),
      import('../evals/trials/plan'),
      import('../evals/tasks/read-tasks'),
    ]);
    // A resumed run has its arms already, and the proposal may be gone by now.
    const edits = proposal === undefined || flags.resume ? undefined : await planOf(invocation, proposal);
    const plan = await planEval(
      project,
      {
        ...flags,
        tasks: namesAskedFor(project, args, reviewers),
        proposal: edits,
        noSandbox: !sandbox,
        noProbe: !probe,
      },
      signal,
    );
    terminal.say(describePlan(plan));
    if (!(await terminal.agrees('Start?')))
      throw new MisslogError(`Nothing was run.${terminal.canAsk ? '' : ' Run it again with --yes to start.'}`);

    const { runEval } = await import('../evals/trials/run-eval');
    const run = await runEval(plan, { host, signal, onProgress: (progress) => terminal.say(linesOf(progress)) });
    if (out !== undefined) {
      const { writeCarried } = await import('../evals/sharing/carried-run');
      terminal.say([`The run is in ${await writeCarried(project, run, out)}`]);
    }
    const { json, lines } = (await import('./eval-report-command')).resultOutcome(project, run);
    if (run.state === 'finished') return { json, lines: ['', ...lines] };
    const cause = run.stopped ?? run.trials.findLast(({ error }) => error)?.error ?? '';
    const error = `The run has trials left. ${cause} "misslog eval run --resume ${run.id}" goes on with it.`;
    const hasResult = run.trials.some(({ ending }) => ending !== 'error');
    return { json: { ...json, error }, lines: ['', ...(hasResult ? [...lines, ''] : []), error], exitCode: 2 };
  },
});

async function planOf(invocation: Invocation, id: string): Promise<EvalOptions['proposal']> {
  const [{ findProposal }, { situationOf }] = await Promise.all([
    import('../proposals/proposals'),
    import('./proposal-output'),
  ]);
  return (await findProposal(await situationOf(invocation), id)).plan();
}

function linesOf({ done, total, spent, trial }: Progress): string[] {
  if (!trial) return [];
  const outcome = trial.error ? `error: ${trial.error}` : trial.ending === 'done' ? outcomeOfTrial(trial) : 'timed out';
  const cost = describeCost(spent);
  return [
    `[${done}/${total}] ${trial.task}, ${trial.arm}, trial ${trial.number}: ${outcome}${cost ? ` (${cost} so far)` : ''}`,
  ];
}
