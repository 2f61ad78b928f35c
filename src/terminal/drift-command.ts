import { readConfig } from '../config/read-config';
import { describeRun } from '../drift/describe-run';
import { HISTORY_PATH } from '../drift/history-file';
import { measuresOf } from '../drift/measures/measures';
import { measuresNamed, runDrift } from '../drift/run-drift';
import { MisslogError } from '../project/errors';
import { command, type Invocation, type Outcome } from './command';
import { problemJson } from './json';
import { workflowOutcome } from './workflow-outcome';

/** The first word, and the options that belong to it. Any other word names a measure. */
const ACTIONS: Record<string, readonly string[]> = {
  fix: ['agent', 'agentCommand', 'limit', 'maxLines'],
  workflow: ['cron'],
};

export const driftCommand = command({
  usage: 'drift [fix|workflow] [measure...]',
  summary: 'measure dead code, duplicates, stale docs and more, and show what got worse',
  options: {
    '--all': 'also show every other value and finding',
    '--agent <id>': 'fix: the agent that makes one small fix for each finding, on a branch of its own',
    '--agent-command <command>': 'fix: any program that reads a prompt on stdin and edits its folder',
    '--limit <count>': 'fix: at most this many findings (5)',
    '--max-lines <count>': 'fix: the longest diff to keep (80)',
    '--cron <schedule>': 'workflow: when GitHub Actions runs it, in UTC (Mondays)',
  },
  example: 'misslog drift',

  async run(invocation) {
    const [action = '', ...args] = invocation.args;
    const stray = Object.entries(ACTIONS).find(
      ([name, own]) => name !== action && own.some((option) => option in invocation.options),
    );
    if (stray) throw new MisslogError(`One of these options is only for "misslog drift ${stray[0]}".`);
    if (action === 'fix') return (await import('./drift-fix-command')).fixDrift({ ...invocation, args });
    return action === 'workflow' ? writeWorkflow(invocation, invocation.options.cron) : measure(invocation);
  },
});

async function writeWorkflow(invocation: Invocation, cron: string | undefined): Promise<Outcome> {
  const { planDriftWorkflow } = await import('../drift/plan-workflow');
  return workflowOutcome(invocation, planDriftWorkflow(invocation.project, cron));
}

async function measure({ project, terminal, args, options, signal }: Invocation<{ all?: boolean }>): Promise<Outcome> {
  const config = readConfig(project);
  const measures = measuresNamed(measuresOf(config), args);
  const measured = await terminal.withProgress('Measuring', (onProgress) =>
    runDrift(project, measures, { signal, onProgress }),
  );
  const run = { ...measured, problems: [...config.problems, ...measured.problems] };
  const annotations = run.worse.flatMap(({ findings }) =>
    findings.map((each) => ({ ...each, severity: 'warning' }) as const),
  );
  return {
    json: { ok: run.worse.length === 0, ...run, history: HISTORY_PATH, problems: run.problems.map(problemJson) },
    lines: describeRun(run, options.all ?? false),
    annotations,
    exitCode: run.worse.length > 0 ? 1 : 0,
  };
}
