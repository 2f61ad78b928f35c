import * as vscode from 'vscode';
import { describeRecord } from '../../harness/track-record';
import { lens } from '../display/annotations';
import { Owner } from '../workspace/owner';
import type { Workspace } from '../workspace/workspace';

/** An item's track record, above its line in a steering, hook or skill file and in the config. */
export class ItemLenses extends Owner implements vscode.CodeLensProvider {
  private readonly changed = this.own(new vscode.EventEmitter<void>());
  readonly onDidChangeCodeLenses = this.changed.event;

  constructor(private readonly workspace: Workspace) {
    super();
    this.own(
      vscode.languages.registerCodeLensProvider({ scheme: 'file', pattern: '**/*.{md,mdc,json,toml,hook}' }, this),
    );
    this.own(workspace.onDidChange(() => this.changed.fire()));
  }

  provideCodeLenses({ uri }: vscode.TextDocument): vscode.CodeLens[] {
    // The user's own files lie in no project, and are listed in each.
    const repository = this.workspace.holding(uri) ?? this.workspace.repositories[0];
    if (!repository) return [];
    const file = repository.pathOf(uri);
    return (repository.state?.items ?? [])
      .filter(({ path, applies }) => path === file && applies)
      .flatMap((item) => {
        const args = [{ repository, item: item.id }];
        const title = `Misslog: ${describeRecord(item) || 'no session has recorded it yet'}`;
        const record = { title, command: item.history.length > 0 ? 'misslog.showHistory' : '', arguments: args };
        const sample = { title: 'Run with a Sample', command: 'misslog.runSample', arguments: args };
        const canRun = item.kind === 'hook' && item.command && repository.project.trusted;
        return (canRun ? [record, sample] : [record]).map((command) => lens(item.line, command));
      });
  }
}
