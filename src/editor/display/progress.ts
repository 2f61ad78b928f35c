import * as vscode from 'vscode';
import { MisslogError } from '../../project/errors';
import { inert } from './plain-text';

type OnProgress = (done: number, total: number, step?: string) => void;

export interface Cancellable {
  readonly signal: AbortSignal;
  readonly onProgress: OnProgress;
}

/** Shows a bar with a button to cancel. Undefined where the work gave up because of that. */
export async function cancellable<Result>(
  title: string,
  work: (options: Cancellable) => Promise<Result>,
): Promise<Result | undefined> {
  const control = new AbortController();
  const bar = new Bar(title, () => control.abort(new MisslogError('It was cancelled.')));
  try {
    const onProgress: OnProgress = (done, total, step = `${done} of ${total}`) => bar.report(done, total, step);
    return await work({ signal: control.signal, onProgress });
  } catch (error) {
    if (control.signal.aborted) return undefined;
    throw error;
  } finally {
    bar.close();
  }
}

/** Work gets its bar only once it says that its total is `from` or more: less is over before a notification is read. */
export async function withBarIfLong<Result>(
  { title, from, onCancel }: { readonly title: string; readonly from: number; readonly onCancel: () => unknown },
  work: (onProgress: OnProgress) => Promise<Result>,
): Promise<Result> {
  let bar: Bar | undefined;
  try {
    return await work((done, total) => {
      if (total >= from) (bar ??= new Bar(title, onCancel)).report(done, total);
    });
  } finally {
    bar?.close();
  }
}

export async function inStatusBar<Result>(title: string, work: () => Promise<Result>): Promise<Result> {
  return vscode.window.withProgress({ location: vscode.ProgressLocation.Window, title: inert(title) }, work);
}

export async function inView<Result>(viewId: string, work: () => Promise<Result>): Promise<Result> {
  return vscode.window.withProgress({ location: { viewId } }, work);
}

class Bar {
  private progress: vscode.Progress<{ message?: string; increment?: number }> | undefined;
  private finish: (() => void) | undefined;
  private percent = 0;

  constructor(title: string, onCancel: () => unknown) {
    const closed = new Promise<void>((resolve) => (this.finish = resolve));
    const options = { location: vscode.ProgressLocation.Notification, title: inert(title), cancellable: true };
    void vscode.window.withProgress(options, (progress, token) => {
      this.progress = progress;
      token.onCancellationRequested(onCancel);
      return closed;
    });
  }

  report(done: number, total: number, step?: string): void {
    const percent = Math.floor((100 * done) / total) || 0;
    if (percent === this.percent && step === undefined) return;
    this.progress?.report({ message: step && inert(step), increment: percent - this.percent || undefined });
    this.percent = percent;
  }

  close(): void {
    this.finish?.();
  }
}
