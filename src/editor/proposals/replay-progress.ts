import * as vscode from 'vscode';
import { MisslogError } from '../../project/errors';
import type { ReplayOptions } from '../../replay/replay';

/** A replay of fewer calls is over before a notification could be read. */
const NOTIFIED_FROM = 20_000;

/** Shows in a view that a replay runs, and gives a long one a bar and a way to cancel it. */
export async function withReplayProgress<Result>(
  outer: AbortSignal | undefined,
  work: (options: ReplayOptions) => Promise<Result>,
  viewId = 'misslog.misses',
): Promise<Result> {
  const control = new AbortController();
  const signal = outer ? AbortSignal.any([outer, control.signal]) : control.signal;
  let [bar, shown] = [undefined as vscode.Progress<{ increment: number }> | undefined, 0];
  const onProgress = (done: number, total: number) => {
    if (done === 0 && total >= NOTIFIED_FROM) {
      const options = {
        location: vscode.ProgressLocation.Notification,
        title: 'Misslog is replaying past sessions',
        cancellable: true,
      };
      void vscode.window.withProgress(options, async (progress, token) => {
        bar = progress;
        token.onCancellationRequested(() => control.abort(new MisslogError('The replay was cancelled.')));
        await Promise.allSettled([result]);
      });
    }
    bar?.report({ increment: (100 * (done - shown)) / total });
    shown = done;
  };
  const result: Promise<Result> = Promise.resolve().then(() => work({ signal, onProgress }));
  return vscode.window.withProgress({ location: { viewId } }, () => result);
}
