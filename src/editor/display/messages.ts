import * as vscode from 'vscode';
import { messageOf, MisslogError } from '../../project/errors';
import { Owner } from '../workspace/owner';
import { inert } from './plain-text';

/** Notifications, and the log behind them. */
export class Messages extends Owner {
  private readonly channel = this.own(vscode.window.createOutputChannel('Misslog', { log: true }));
  private mentioned: vscode.Disposable | undefined;

  /** Not awaited: a notification may stay unanswered for ever. */
  inform(text: string, actions: Readonly<Record<string, () => unknown>> = {}): void {
    vscode.window
      .showInformationMessage(inert(text), ...Object.keys(actions))
      .then((chosen) => chosen && actions[chosen]?.())
      .then(undefined, (error: unknown) => this.fail(error));
  }

  /** For what went as expected, and needs no answer. */
  mention(text: string): void {
    this.mentioned?.dispose();
    this.mentioned = vscode.window.setStatusBarMessage(`$(check) ${inert(text)}`, 5000);
  }

  /** For what failed with nobody waiting on it. */
  log(error: unknown): void {
    this.channel.error(error instanceof Error ? error : String(error));
  }

  fail(error: unknown): void {
    this.log(error);
    const buttons = error instanceof MisslogError ? [] : ['Show Log'];
    void vscode.window.showErrorMessage(inert(messageOf(error)), ...buttons).then((chosen) => {
      if (chosen) this.channel.show();
    });
  }
}
