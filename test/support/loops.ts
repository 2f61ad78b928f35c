import type { Surface } from '../../src/flows/engine/context';
import { type Request, startRun } from '../../src/flows/engine/engine';
import type { Run } from '../../src/flows/runs/run';
import { type Files, Scratch } from './scratch';

export const NOBODY: Surface = { signal: new AbortController().signal };

/** Fails, naming the value, until `value` holds "good". */
export const GOOD_VALUE = { name: 'value', run: 'grep -q good value || { echo "error: it is $(cat value)"; exit 1; }' };

/** A repository whose loop `fix` has that check, unless `loop` says otherwise. */
export function loopRepository(loop: object = {}, files: Files = {}): Scratch {
  const definition = { maxIterations: 3, checks: [GOOD_VALUE], ...loop };
  return Scratch.repository({ '.misslog/loops/fix.json': definition, value: 'bad\n', ...files });
}

/** The agent is a shell script. Its prompts are kept beside the repository, as `prompt-ROLE-ROUND`. */
export function runFix(scratch: Scratch, script: string, more: Partial<Request> = {}, surface = NOBODY): Promise<Run> {
  const agentCommand = `cat > "../prompt-$MISSLOG_ROLE-$MISSLOG_ROUND"; ${script}`;
  return startRun(scratch.project, { name: 'fix', agentCommand, ...more }, surface);
}

/** The state, and how many rounds and calls it took. */
export function courseOf({ state, visits }: Run): [string, number, number] {
  return [state, visits.flatMap(({ rounds }) => rounds).length, visits.flatMap(({ calls }) => calls).length];
}
