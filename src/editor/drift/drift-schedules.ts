import * as vscode from 'vscode';
import { DriftScheduler } from '../../drift/scheduler';
import type { Services } from '../commands/command-context';
import { Owner } from '../workspace/owner';
import type { Repository } from '../workspace/repository';

/** Keeps one scheduler for each open project. */
export class DriftSchedules extends Owner {
  private readonly schedulers = new Map<Repository, DriftScheduler>();

  constructor(private readonly services: Pick<Services, 'workspace' | 'messages' | 'documents'>) {
    super();
    this.own(services.workspace.onDidChange(() => this.follow()));
    // The schedule may have been turned on in another window, or come due while the machine slept.
    this.own(vscode.window.onDidChangeWindowState(({ focused }) => focused && this.follow()));
    this.own({ dispose: () => this.schedulers.forEach((scheduler) => scheduler.dispose()) });
  }

  private follow(): void {
    const { workspace, messages } = this.services;
    for (const [repository, scheduler] of this.schedulers) {
      if (workspace.repositories.includes(repository)) continue;
      scheduler.dispose();
      this.schedulers.delete(repository);
    }
    // Not before a project has been read, so that a missed run does not hold up the views.
    for (const repository of workspace.repositories.filter((each) => each.state && !this.schedulers.has(each))) {
      const scheduler = new DriftScheduler(repository.project, {
        run: async (schedule, closed) =>
          (await import('./run-on-schedule')).runOnSchedule({ ...this.services, repository }, schedule, closed),
        onError: (error) => messages.log(error),
      });
      this.schedulers.set(repository, scheduler);
    }
    for (const scheduler of this.schedulers.values()) void scheduler.look();
  }
}
