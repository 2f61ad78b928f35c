import path from 'node:path';
import * as vscode from 'vscode';
import { acceptEdit } from '../../config/accept';
import { parseConfig } from '../../config/read-config';
import { CONFIG_PATH } from '../../project/project';
import { readText } from '../../project/text-file';
import type { Messages } from '../display/messages';
import { Owner } from './owner';
import type { Repository } from './repository';

/** What a person changes in the config and saves is accepted by that act. */
export class ConfigSaves extends Owner {
  /** The text that the person started from. It outlasts saves of half-typed JSON, which auto-save makes. */
  private origin: { readonly text: string | null } | undefined;
  private lastSaved: string | null | undefined;

  constructor(
    private readonly repository: Repository,
    messages: Messages,
  ) {
    super();
    const isConfig = (document: vscode.TextDocument) =>
      repository.project.trusted && repository.pathOf(document.uri) === CONFIG_PATH;
    this.own(
      vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        if (contentChanges.length > 0 && document.uri.path.endsWith(CONFIG_PATH) && isConfig(document))
          this.edited(document);
      }),
    );
    this.own(
      vscode.workspace.onDidSaveTextDocument((document) => {
        if (isConfig(document)) this.saved().catch((error: unknown) => messages.fail(error));
      }),
    );
  }

  /** An agent inside the editor edits through the same buffers. A change counts as the person's only in their active editor. */
  private edited(document: vscode.TextDocument): void {
    const onDisk = this.readFromDisk();
    const isReload = onDisk?.replace(/^\uFEFF/, '') === document.getText();
    const isPersons = vscode.window.activeTextEditor?.document === document && !isReload;
    if (!isPersons) this.origin = { text: document.getText() };
    else if (!this.origin || (onDisk !== this.lastSaved && this.lastSaved !== undefined))
      this.origin = { text: onDisk };
    this.lastSaved = onDisk;
  }

  private async saved(): Promise<void> {
    const [origin, text] = [this.origin, this.readFromDisk()];
    this.lastSaved = text;
    if (!origin || !parseConfig(text).readable) return;
    this.origin = undefined;
    await acceptEdit(this.repository.project, origin.text, text);
    await this.repository.refresh();
  }

  private readFromDisk(): string | null {
    return readText(path.join(this.repository.project.root, CONFIG_PATH));
  }
}
