import path from 'node:path';
import { filesFor } from '../../checks/check-now';
import { commandLines } from '../../checks/file-list';
import { runInGroup, plainOutput } from '../../project/run-shell';
import { oneLine } from '../../project/wording';
import { limited } from '../../runners/limits';
import { bothEnds } from '../../runners/work-record';
import { median } from '../../statistics/median';
import type { StepOf } from '../definitions/flow';
import { COUNTS_FINDINGS } from '../definitions/loop-schema';
import { findingCount, numberIn } from './read-number';
import type { Workbench } from './workbench';

const LONGEST_OUTPUT = 64_000_000;
const KEPT_OUTPUT = 200_000;

type Metric = StepOf<'experiment'>['metric'];

/** `why` follows the words "The metric". */
export type Measured = { readonly output: string } & (
  { readonly value: number; readonly why?: undefined } | { readonly value?: undefined; readonly why: string }
);

/** The median of the repeats, of which at least half have to give a number. */
export async function measure(bench: Workbench, metric: Metric, signal: AbortSignal): Promise<Measured> {
  const runs: Measured[] = [];
  const failed = () => runs.filter(({ why }) => why !== undefined);
  while (runs.length < metric.repeatCount) {
    const run = await measureOnce(bench, metric, signal);
    signal.throwIfAborted();
    runs.push({ ...run, output: bothEnds(run.output, KEPT_OUTPUT) });
    if (run.why === undefined || failed().length <= metric.repeatCount / 2) continue;
    const share = runs.length > 1 ? `in ${failed().length} of ${runs.length} runs ` : '';
    return { output: run.output, why: `${share}${run.why}` };
  }
  const numbered = runs.flatMap((run) => (run.why === undefined ? run : []));
  return { value: median(numbered.map(({ value }) => value)), output: numbered.at(-1)?.output ?? '' };
}

/** Positive where `to` is better. Rounded, so that 0.4 − 0.1 does not beat 0.3. */
export function gainOf({ direction }: Pick<Metric, 'direction'>, from: number, to: number): number {
  return Number((direction === 'minimize' ? from - to : to - from).toPrecision(12));
}

async function measureOnce(bench: Workbench, metric: Metric, cancel: AbortSignal): Promise<Measured> {
  const { copy, env } = bench;
  const { extract, timeoutMs } = metric;
  const check = { run: copy.redirect(metric.run), cwd: metric.cwd, files: metric.files, on: [], timeout: 0 };
  const commands = commandLines(copy.root, check, await filesFor(copy.project, check, []));
  const cwd = path.resolve(copy.root, metric.cwd ?? '');

  return limited({ signal: cancel, timeoutMs, longest: LONGEST_OUTPUT }, async ({ signal, counted }, met) => {
    let [total, all] = [0, ''];
    for (const command of commands) {
      const streams = { stdout: '', stderr: '' };
      const { exitCode, whyNotStarted = '' } = await runInGroup(command, { cwd, env, signal }, (chunk, stream) => {
        streams[stream] += counted(chunk);
      });
      const output = plainOutput([streams.stdout, streams.stderr, whyNotStarted].filter(Boolean).join('\n'));
      if (met() === 'timed-out') return { output, why: `timed out after ${timeoutMs / 1000} s` };
      if (exitCode === undefined) return { output, why: 'was stopped before it finished' };
      const value =
        extract === COUNTS_FINDINGS
          ? await findingCount(copy.project, { command, cwd, output }, exitCode)
          : numberIn(output, extract);
      if (value === undefined) {
        const wanted = extract === COUNTS_FINDINGS ? 'findings that can be counted' : `number for /${extract}/`;
        const printed = output.trim() ? `"${oneLine(bothEnds(output, 300))}"` : 'nothing';
        return { output, why: `gave no ${wanted}. It exited with ${exitCode} and printed ${printed}` };
      }
      [total, all] = [total + value, all + output];
    }
    return commands.length > 0 ? { value: total, output: all } : { output: '', why: 'has no file to look at' };
  });
}
