import * as vscode from 'vscode';
import { lens } from '../display/annotations';
import { Owner } from '../workspace/owner';
import type { Repository } from '../workspace/repository';
import { checkpointTarget, choicesAt } from './checkpoint-rows';
import type { ShownRun } from './live-runs';

/** Puts the decisions above the artefact that waits for one. */
export class CheckpointLenses extends Owner implements vscode.CodeLensProvider {
  private readonly changed = this.own(new vscode.EventEmitter<void>());
  readonly onDidChangeCodeLenses = this.changed.event;
  private waiting: readonly ShownRun[] = [];

  constructor(private readonly repository: Repository) {
    super();
    this.own(vscode.languages.registerCodeLensProvider({ scheme: 'file', pattern: '**/artefacts/*.md' }, this));
  }

  update(waiting: readonly ShownRun[]): void {
    if (waiting.length + this.waiting.length > 0) this.changed.fire();
    this.waiting = waiting;
  }

  provideCodeLenses({ uri }: vscode.TextDocument): vscode.CodeLens[] {
    const { repository } = this;
    const shown = this.waiting.find(
      ({ checkpoint }) => checkpoint && repository.uriOf(checkpoint.file).fsPath === uri.fsPath,
    );
    if (!shown?.checkpoint || !repository.project.trusted) return [];
    return choicesAt(shown.checkpoint).map(({ action, label: title }) => {
      const target = { ...checkpointTarget(repository, shown), action };
      return lens(1, { title, command: 'misslog.decideCheckpoint', arguments: [target] });
    });
  }
}
