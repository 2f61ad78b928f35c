import * as vscode from 'vscode';
import { MisslogError } from '../../project/errors';
import { forNotification } from '../display/plain-text';

export interface Cancellable {
  readonly signal: AbortSignal;
  readonly onProgress: (done: number, total: number, step?: string) => void;
}

/** Shows a bar with a button to cancel. Undefined where the work gave up because of that. */
export function cancellable<Result>(
  title: string,
  work: (options: Cancellable) => Promise<Result>,
): Thenable<Result | undefined> {
  const options = { location: vscode.ProgressLocation.Notification, title, cancellable: true };
  return vscode.window.withProgress(options, (progress, token) => {
    const control = new AbortController();
    token.onCancellationRequested(() => control.abort(new MisslogError('It was cancelled.')));
    let shown = 0;
    const onProgress = (done: number, total: number, step = `${done} of ${total}`) => {
      progress.report({ message: forNotification(step), increment: (100 * (done - shown)) / total || undefined });
      shown = done;
    };
    return work({ signal: control.signal, onProgress }).catch((error: unknown) => {
      if (control.signal.aborted) return undefined;
      throw error;
    });
  });
}
