import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import * as vscode from 'vscode';
import { matchingFiles } from '../../checks/file-list';
import { recordCheck } from '../../checks/record-check';
import { CheckScheduler } from '../../checks/scheduler';
import { checkAll, type Report } from '../../gate/check-all';
import { MisslogError } from '../../project/errors';
import { entryAt, isFolder } from '../../project/file-kind';
import { listFiles, withoutIgnored } from '../../project/git';
import { escapeGlob } from '../../project/globs';
import type { Messages } from '../display/messages';
import { Owner } from './owner';
import type { Repository } from './repository';

const GATHER_MS = 100;
const MAX_HASHED_BYTES = 2 ** 20;

/** Runs a project's accepted checks as files are saved here or written by an agent, and when a person asks. */
export class LiveChecks extends Owner {
  private readonly scheduler: CheckScheduler;
  private readonly pending = new Map<string, 'saved' | 'written'>();
  private readonly contents = new Map<string, string>();
  private readonly requested = new Set<AbortController>();
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly repository: Repository,
    private readonly messages: Messages,
    private readonly onChange: () => void,
  ) {
    super();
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

  private note(file: string, how: 'saved' | 'written'): void {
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
    const { project, rules, results, paused } = this.repository.state ?? (await this.repository.current());
    // A stop check is followed here while it fails, and while an agent works on without a stop hook to come.
    const isFollowed = (id: string) =>
      this.repository.guards.awaitsStop || (results.get(id)?.status === 'failed' && !results.get(id)?.accepted);
    const checks = new Map(
      [...rules.checks].filter(
        ([id, { on }]) => !paused && (on.includes('save') || (on.includes('stop') && isFollowed(id))),
      ),
    );
    const onSave = [...checks.values()];
    // A new folder is reported without the files that were written into it at once.
    const folders =
      onSave.length > 0 ? [...noted.keys()].filter((file) => isFolder(path.join(project.root, file))) : [];
    const inFolders =
      folders.length > 0
        ? await listFiles(
            project,
            folders.map((folder) => `${escapeGlob(folder)}/**`),
          )
        : [];
    const matching = [...new Set(onSave.flatMap((check) => matchingFiles(check, [...noted.keys(), ...inFolders])))];
    if (matching.length === 0) return;
    const [saved, written]: [string[], string[]] = [[], []];
    for (const file of await withoutIgnored(project, matching)) {
      const isNew = await this.hasNewContent(file);
      if (noted.get(file) === 'saved') saved.push(file);
      else if (isNew) written.push(file);
    }
    if (this.isDisposed) return;
    this.scheduler.saved(checks, saved);
    this.scheduler.written(checks, written);
  }

  /** The watcher reports each save a second time, and a formatter rewrites files without changing them. */
  private async hasNewContent(file: string): Promise<boolean> {
    const absolute = path.join(this.repository.project.root, file);
    const entry = entryAt(absolute);
    if (entry?.isDirectory()) return false;
    const isHashable = entry?.isFile() && entry.size <= MAX_HASHED_BYTES;
    const bytes = isHashable ? await readFile(absolute).catch(() => 'gone') : `${entry?.mtimeMs}`;
    const digest = createHash('sha1').update(bytes).digest('base64');
    const isNew = this.contents.get(file) !== digest;
    this.contents.set(file, digest);
    return isNew;
  }
}
