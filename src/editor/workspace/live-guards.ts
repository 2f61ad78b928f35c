import type { Standing } from '../../gate/standing-findings';
import { Owner } from './owner';
import type { Repository } from './repository';

const QUIET_MS = 500;

/** Keeps the guards' findings current. */
export class LiveGuards extends Owner {
  findings: readonly Standing[] = [];
  awaitsStop = false;
  private timer: NodeJS.Timeout | undefined;
  private running: Promise<void> = Promise.resolve();

  constructor(
    private readonly repository: Repository,
    private readonly onChange: () => void,
  ) {
    super();
    this.own({ dispose: () => clearTimeout(this.timer) });
  }

  judgeSoon(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.running = this.running.then(() => this.repository.attempt('guards', () => this.judge()));
    }, QUIET_MS);
  }

  private async judge(): Promise<void> {
    const { project, state } = this.repository;
    if (this.isDisposed || !state || !project.trusted || !project.gitDir) return;
    const { awaitsStop, standingFindings } = await import('../../gate/standing-findings');
    this.findings = state.paused ? [] : await standingFindings(project, state.rules.guards);
    this.awaitsStop = awaitsStop(project);
    this.onChange();
  }
}
