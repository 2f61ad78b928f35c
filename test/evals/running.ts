import path from 'node:path';
import { REPOSITORY } from '../../scripts/tool-cache';
import type { Run } from '../../src/evals/runs/run';
import { outcomeOfTrial } from '../../src/evals/runs/slots';
import type { EvalOptions } from '../../src/evals/trials/options';
import { planEval } from '../../src/evals/trials/plan-eval';
import { runEval, type RunOptions } from '../../src/evals/trials/run-eval';
import type { Files, Scratch } from '../support/scratch';

export const RUNNING: RunOptions = {
  host: { version: '1.0.0', dist: path.join(REPOSITORY, 'dist'), node: process.execPath },
  backoff: { crash: [0, 0], 'sign-in': [0], 'rate-limit': [0] },
};

export function task(name: string, fields = 'graders:\n  - changed: [done]'): Files {
  return { [`.misslog/evals/${name}/task.md`]: `---\n${fields}\n---\nDo ${name}.\n` };
}

export function newFile(name: string, line: string): string {
  return `diff --git a/${name} b/${name}\nnew file mode 100644\n--- /dev/null\n+++ b/${name}\n@@ -0,0 +1 @@\n+${line}\n`;
}

/** One trial for each arm, and no sandbox, whatever this machine has. */
export function plan({ project }: Scratch, options: EvalOptions = {}) {
  return planEval(project, options.resume ? options : { agentCommand: 'true', trials: 1, noSandbox: true, ...options });
}

export async function run(scratch: Scratch, options: EvalOptions, running: Partial<RunOptions> = {}): Promise<Run> {
  return runEval(await plan(scratch, options), { ...RUNNING, ...running });
}

export function outcomes({ trials }: Run): string[] {
  return trials.map((trial) => `${trial.arm} ${outcomeOfTrial(trial)}`);
}
