import * as vscode from 'vscode';
import type { Standing } from '../../gate/standing-findings';
import { Owner } from './owner';
import type { Repository } from './repository';

const QUIET_MS = 500;

/** Keeps the guards' findings current. */
export class LiveGuards extends Owner {
  findings: readonly Standing[] = [];
  awaitsStop = false;
  private timer: NodeJS.Timeout | undefined;
  private isWaiting = false;
  private running: Promise<void> = Promise.resolve();

  constructor(
    private readonly repository: Repository,
    private readonly onChange: () => void,
  ) {
    super();
    // An agent writes in bursts, which are waited out. A person who saves is looking at the file.
    this.own(
      vscode.workspace.onDidSaveTextDocument(({ uri }) => {
        if (repository.holds(uri)) this.judgeNext();
      }),
    );
    this.own({ dispose: () => clearTimeout(this.timer) });
  }

  judgeSoon(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.judgeNext(), QUIET_MS);
  }

  /** One judging runs, and at most one waits. */
  private judgeNext(): void {
    if (this.isWaiting) return;
    this.isWaiting = true;
    this.running = this.running.then(() => {
      this.isWaiting = false;
      return this.repository.attempt('guards', () => this.judge());
    });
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
