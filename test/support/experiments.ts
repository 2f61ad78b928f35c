import { type Request, startRun } from '../../src/flows/engine/engine';
import type { Run } from '../../src/flows/runs/run';
import { NOBODY } from './loops';
import { type Files, Scratch } from './scratch';

export const YES = { ...NOBODY, yes: true };

/** Like a linter, it exits 1 with its number. */
export const METRIC = { name: 'score', run: 'cat score; exit 1', extract: '(\\d+) left', direction: 'minimize' };

/** A repository whose experiment `lower` lowers the number in `score`, unless `loop` says otherwise. */
export function experimentRepository(loop: object = {}, files: Files = {}): Scratch {
  const definition = { kind: 'experiment', maxIterations: 1, metric: METRIC, target: ['score'], ...loop };
  return Scratch.repository({ '.misslog/loops/lower.json': definition, score: '10 left\n', ...files });
}

/** The agent is a shell script, one for each round. */
export function runLower(
  scratch: Scratch,
  rounds: string[],
  surface = NOBODY,
  more: Partial<Request> = {},
): Promise<Run> {
  const agentCommand = `case $MISSLOG_ROUND in ${rounds.map((script, index) => `${index + 1}) ${script};;`).join(' ')} esac`;
  return startRun(scratch.project, { name: 'lower', agentCommand, ...more }, surface);
}

export function metricsOf({ visits }: Run) {
  return visits.flatMap(({ rounds }) => rounds).flatMap(({ metric }) => metric ?? []);
}

/** Each round's number, the best, and whether it was kept. */
export function curveOf(run: Run): unknown[] {
  return metricsOf(run).map(({ value, best, kept }) => [value, best, kept]);
}
