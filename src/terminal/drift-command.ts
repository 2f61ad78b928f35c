import * as z from 'zod/mini';
import { readConfig } from '../config/read-config';
import { describeRun } from '../drift/describe-run';
import { HISTORY_PATH } from '../drift/history-file';
import { measuresOf } from '../drift/measures/measures';
import { measuresNamed, runDrift } from '../drift/run-drift';
import { githubAnnotations } from './ci-formats';
import type { CommandSpec, Invocation, Outcome } from './command';
import { problemJson } from './terminal';

export const driftCommand: CommandSpec = {
  usage: 'drift [measure...]',
  summary: 'measure dead code, duplicates, stale docs and more, and show what got worse',
  options: {
    '--all': 'also show every other value and finding',
  },
  example: 'misslog drift',

  run(invocation) {
    return measure(invocation);
  },
};

async function measure({ project, terminal, args, options, signal }: Invocation): Promise<Outcome> {
  const { all = false } = z.object({ all: z.optional(z.boolean()) }).parse(options);
  const config = readConfig(project);
  const measures = measuresNamed(measuresOf(config), args);
  const measured = await terminal.withProgress('Measuring', (show) =>
    runDrift(project, measures, { signal, onProgress: (_id, done, total) => show(done, total) }),
  );
  const run = { ...measured, problems: [...config.problems, ...measured.problems] };
  const annotations = run.worse.flatMap(({ findings }) =>
    findings.map((each) => ({ ...each, severity: 'warning' }) as const),
  );
  return {
    json: { ok: run.worse.length === 0, ...run, history: HISTORY_PATH, problems: run.problems.map(problemJson) },
    lines: [
      ...describeRun(run, all).map(({ text, tone }) => (tone ? terminal.style(tone, text) : text)),
      ...(process.env.GITHUB_ACTIONS === 'true' ? githubAnnotations(annotations) : []),
    ],
    exitCode: run.worse.length > 0 ? 1 : 0,
  };
}
