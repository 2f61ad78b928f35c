import * as vscode from 'vscode';
import { describeRun, summaryOf } from '../../drift/describe-run';
import type { Schedule } from '../../drift/schedule';
import { runScheduled } from '../../drift/scheduled-run';
import { DriftScheduler } from '../../drift/scheduler';
import type { Services } from '../commands/command-context';
import { Owner } from '../workspace/owner';
import type { Repository } from '../workspace/repository';
import { showLines, withDriftProgress } from './drift-pages';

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
        run: (schedule, closed) => this.run(repository, schedule, closed),
        onError: (error) => messages.log(error),
      });
      this.schedulers.set(repository, scheduler);
    }
    for (const scheduler of this.schedulers.values()) void scheduler.look();
  }

  private async run(repository: Repository, schedule: Schedule, closed: AbortSignal): Promise<void> {
    const { messages, documents } = this.services;
    const run = await withDriftProgress(`Scheduled drift in ${repository.name}`, (options) =>
      runScheduled(repository.project, schedule, { ...options, signal: AbortSignal.any([options.signal, closed]) }),
    ).then(undefined, (error: unknown) => {
      if (closed.aborted) throw error;
      messages.fail(error);
    });
    if (!run) return;
    const show = () => showLines({ repository, documents }, 'Drift', describeRun(run, true));
    if (run.worse.length > 0) messages.inform(`Drift in ${repository.name}: ${summaryOf(run)}`, { Show: show });
    else messages.mention(summaryOf(run));
  }
}
