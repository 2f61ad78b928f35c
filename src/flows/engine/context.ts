// What a step's runner is given, and what it gives back.
import type { Project } from '../../project/project';
import type { Worker } from '../../runners/worker';
import type { FlowStep } from '../definitions/flow';
import type { Ending, RunRecord, Visit } from '../runs/run';
import type { WorkingTree } from '../tree/working-tree';

export interface Progress {
  readonly run: string;
  readonly step: string;
  /** One line. The record on disk is up to date with it. */
  readonly text: string;
}

export interface Question {
  readonly title: string;
  /** Absolute paths of what the person should look at first. */
  readonly files?: readonly string[];
  /** `asks` is the prompt for a line of text that the choice needs, and `edits` a file that the person first changes. */
  readonly choices: readonly {
    readonly id: string;
    readonly label: string;
    readonly asks?: string;
    readonly edits?: string;
  }[];
}

export interface Answer {
  readonly choice: string;
  readonly text?: string;
}

/** What a surface gives a run. */
export interface Surface {
  readonly signal: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
  /** Absent, or answering undefined, where nobody is there. */
  readonly ask?: (question: Question) => Promise<Answer | undefined>;
  /** Someone is there, and decides once the run has come to rest. So an optional checkpoint waits too. */
  readonly answersLater?: boolean;
  /** The person agreed beforehand to what the run would apply. */
  readonly yes?: boolean;
}

export interface StepContext<Step extends FlowStep = FlowStep> extends Surface {
  readonly project: Project;
  readonly id: string;
  /** The run's own, for whatever a step keeps. */
  readonly folder: string;
  /** A runner changes these two in place, and calls `save`. On a resume, `visit` is as it was last saved. */
  readonly run: RunRecord;
  readonly visit: Visit;
  readonly step: Step;
  /** The step's agent. Absent with `checkOnly`. Call it through `callAgent`. */
  readonly worker?: Worker;
  readonly tree: WorkingTree;
  /** In a flow, the artefacts that the step reads. Each of its prompts has them. */
  readonly handed?: readonly { readonly title: string; readonly text: string }[];
  /** The flow builds something, so a test may go with the code that it covers. */
  readonly mayDropFeatures?: boolean;
  readonly save: () => Promise<void>;
  readonly progress: (text: string) => void;
  /** A sentence for the person, said once at the end. */
  readonly note: (text: string) => void;
}

/**
 * `converged` goes on to the next step, and another ending ends the run. `waiting` leaves the visit open, so that a
 * resume calls the runner again. `go-to` starts a new visit of any step, earlier or later.
 */
export type StepEnd =
  | { readonly state: Ending | 'waiting'; readonly reason?: string }
  | { readonly state: 'go-to'; readonly to: string; readonly reason?: string };

/** On cancellation it throws, as `signal.throwIfAborted()` does. */
export type StepRunner<Step extends FlowStep> = (context: StepContext<Step>) => Promise<StepEnd>;

/** Ends the run from within a step, and leaves that step open to a resume. */
export class Halt extends Error {
  constructor(
    readonly state: 'exhausted' | 'blocked',
    reason: string,
  ) {
    super(reason);
  }
}

/** The flag can only lower a step's own limit. */
export function roundsAllowed({ run }: StepContext, own: number): number {
  return run.settings.checkOnly ? 1 : Math.min(own, run.settings.maxIterations ?? own);
}
