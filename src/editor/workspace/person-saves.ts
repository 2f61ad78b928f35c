import path from 'node:path';
import * as vscode from 'vscode';
import { runsFolder } from '../../flows/runs/store';
import { isLive } from '../../project/live';
import { noteSaves } from '../../turns/saves';
import type { Messages } from '../display/messages';
import { Owner } from './owner';
import type { Repository } from './repository';

/** Notes what the person writes, so that an agent at work at the same time is not blamed for it. */
export class PersonSaves extends Owner {
  private readonly typedIn = new WeakSet<vscode.TextDocument>();
  private writing: Promise<void> = Promise.resolve();

  constructor(
    private readonly repository: Repository,
    private readonly messages: Messages,
  ) {
    super();
    const { workspace, window } = vscode;
    const subscriptions = [
      workspace.onDidChangeTextDocument(({ document }) => {
        if (document.isDirty && window.activeTextEditor?.document === document) this.typedIn.add(document);
      }),
      workspace.onDidSaveTextDocument((document) => {
        if (this.typedIn.delete(document)) this.note([document.uri]);
      }),
      workspace.onDidCreateFiles(({ files }) => this.note(files)),
      workspace.onDidDeleteFiles(({ files }) => this.note(files)),
      workspace.onDidRenameFiles(({ files }) => this.note(files.flatMap(({ oldUri, newUri }) => [oldUri, newUri]))),
    ];
    this.own(vscode.Disposable.from(...subscriptions));
  }

  private note(uris: readonly vscode.Uri[]): void {
    const { project, state } = this.repository;
    const files = uris
      .map((uri) => this.repository.pathOf(uri))
      .filter((file) => !file.startsWith('~/') && !path.isAbsolute(file));
    // A loop needs no set-up.
    if (!project.trusted || files.length === 0 || !(state?.isSetUp || isLive(runsFolder(project)))) return;
    this.writing = this.writing
      .then(() => noteSaves(project, files))
      .catch((error: unknown) => this.messages.log(error));
  }
}
