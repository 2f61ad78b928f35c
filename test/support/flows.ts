import { resumeRun, startRun } from '../../src/flows/engine/engine';
import type { Run } from '../../src/flows/runs/run';
import { runFolder } from '../../src/flows/runs/store';
import { Artefacts } from '../../src/flows/stages/artefacts';
import { decide, type Decision } from '../../src/flows/stages/decide';
import { NOBODY } from './loops';
import { type Files, Scratch } from './scratch';

/** In the second call of the step `plan` it runs `do/plan-2` and prints `say/plan-2`, or else those of `plan`. */
const AGENT = `n=1; while [ -e "../heard/$MISSLOG_STEP-$n" ]; do n=$((n+1)); done
cat > "../heard/$MISSLOG_STEP-$n"
for name in "$MISSLOG_STEP-$n" "$MISSLOG_STEP"; do [ -e "../do/$name" ] && . "../do/$name" && break; done
for name in "$MISSLOG_STEP-$n" "$MISSLOG_STEP"; do [ -e "../say/$name" ] && exec cat "../say/$name"; done
echo "$MISSLOG_STEP number $n"`;

export const SCRIPTED = 'sh ../agent.sh';

/** A repository whose agent follows a script. */
export class Staged {
  readonly scratch: Scratch;
  id = '';

  constructor(files: Files, script: Record<string, string> = {}) {
    const beside = Object.entries(script).map(([name, text]) => [`../${name}`, text] as const);
    this.scratch = Scratch.repository({
      ...files,
      '../agent.sh': AGENT,
      '../heard/.keep': '',
      ...Object.fromEntries(beside),
    });
  }

  get artefacts(): Artefacts {
    return new Artefacts(runFolder(this.scratch.project, this.id));
  }

  async start(name: string, task = 'Add a total.', surface = NOBODY): Promise<Run> {
    const run = await startRun(this.scratch.project, { name, task, agentCommand: SCRIPTED }, surface);
    this.id = run.id;
    return run;
  }

  decide(decision: Decision): Promise<Run> {
    return decide(this.scratch.project, this.id, decision);
  }

  async resume(decision?: Decision, surface = NOBODY): Promise<Run> {
    if (decision) await this.decide(decision);
    return resumeRun(this.scratch.project, this.id, surface);
  }

  /** The prompt of a call, such as `plan-2`. */
  heard(call: string): string {
    return this.scratch.read(`../heard/${call}`);
  }
}

export function stepsOf({ visits }: Run): string {
  return visits.map(({ step }) => step).join(' ');
}
