import path from 'node:path';
import * as vscode from 'vscode';
import { ChangedFiles, type Touch } from '../../checks/changed-files';
import { recordCheck } from '../../checks/record-check';
import { CheckScheduler } from '../../checks/scheduler';
import type { Report } from '../../gate/check-all';
import { MisslogError } from '../../project/errors';
import type { Messages } from '../display/messages';
import { Owner } from './owner';
import type { Repository } from './repository';

const GATHER_MS = 100;

/** Runs a project's accepted checks as files are saved here or written by an agent, and when a person asks. */
export class LiveChecks extends Owner {
  private readonly scheduler: CheckScheduler;
  private readonly pending = new Map<string, Touch>();
  private readonly files: ChangedFiles;
  private readonly requested = new Set<AbortController>();
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly repository: Repository,
    private readonly messages: Messages,
    private readonly onChange: () => void,
  ) {
    super();
    this.files = new ChangedFiles(repository.project);
    this.scheduler = new CheckScheduler(async (id, check, files, signal) => {
      await recordCheck(repository.project, id, check, { files, signal }).catch((error: unknown) =>
        messages.log(error),
      );
      await repository.refresh();
    }, onChange);
    this.own(vscode.workspace.onDidSaveTextDocument(({ uri }) => this.note(repository.pathOf(uri), 'saved')));
    this.own({
      dispose: () => this.cancel(),
    });
  }

  get isRunning(): boolean {
    return this.scheduler.running.length + this.requested.size > 0;
  }

  written(file: string): void {
    this.note(file, this.pending.get(file) ?? 'written');
  }

  async runNow(only: string | undefined): Promise<Report> {
    const control = new AbortController();
    this.requested.add(control);
    this.onChange();
    try {
      const { project, config } = await this.repository.current();
      const names = only === undefined ? [...config.checks.keys()] : [only];
      if (names.length === 0) throw new MisslogError('The config has no checks to run.');
      const { checkAll } = await import('../../gate/check-all');
      return await checkAll(project, config, { names }, control.signal);
    } finally {
      this.requested.delete(control);
      await this.repository.refresh();
    }
  }

  cancel(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.pending.clear();
    this.scheduler.cancel();
    for (const control of this.requested) control.abort();
  }

  private note(file: string, how: Touch): void {
    const { project, state } = this.repository;
    const isOutside = file.startsWith('~/') || path.isAbsolute(file);
    if (!project.trusted || isOutside || state?.config.checks.size === 0) return;
    this.pending.set(file, how);
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      this.schedule().catch((error: unknown) => this.messages.log(error));
    }, GATHER_MS);
  }

  private async schedule(): Promise<void> {
    const noted = new Map(this.pending);
    this.pending.clear();
    const { rules, results, paused } = this.repository.state ?? (await this.repository.current());
    // A stop check is followed here while it fails, and while an agent works on without a stop hook to come.
    const isFollowed = (id: string) =>
      this.repository.guards.awaitsStop || (results.get(id)?.status === 'failed' && !results.get(id)?.accepted);
    const checks = new Map(
      [...rules.checks].filter(
        ([id, { on }]) => !paused && (on.includes('save') || (on.includes('stop') && isFollowed(id))),
      ),
    );
    const { saved, written } = await this.files.among(noted, [...checks.values()]);
    if (this.isDisposed) return;
    this.scheduler.saved(checks, saved);
    this.scheduler.written(checks, written);
  }
}
