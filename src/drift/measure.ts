import type { MeasureSettings } from '../config/measure-schema';
import type { Finding } from '../project/finding';
import type { Project } from '../project/project';
import type { Better } from './history-file';

/** `key` tells a finding from one run to the next, where its words change. */
export type DriftFinding = Finding & { readonly key?: string };
export type Found = Omit<DriftFinding, 'source'>;

export interface Measuring {
  readonly project: Project;
  /** In full. */
  readonly cwd: string;
  readonly signal: AbortSignal;
  /** On top of our own. */
  readonly env: NodeJS.ProcessEnv;
}

export interface Measured {
  readonly findings: readonly Found[];
  /** Without one, the findings are counted. */
  readonly value?: number;
}

export interface Measure {
  readonly id: string;
  readonly better: Better;
  readonly settings: Pick<MeasureSettings, 'cwd' | 'ignore' | 'timeout'>;
  /** The name of the project's tool that it runs, where the project has that. */
  readonly tool?: (project: Project, cwd: string) => string | undefined;
  /** In a scratch copy, the variables that keep its commands away from the original. */
  readonly env?: NodeJS.ProcessEnv;
  take(measuring: Measuring): Promise<Measured>;
}

/** The message goes into the committed history. A tool's own words may hold paths and secrets, so they do not. */
export class NotMeasured extends Error {
  constructor(
    reason: string,
    readonly output = '',
  ) {
    super(reason);
  }
}
