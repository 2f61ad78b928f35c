import { MisslogError } from '../../project/errors';
import type { ReplayOptions } from '../../replay/replay';
import { inView, withBarIfLong } from '../display/progress';

const LONG_FROM_CALLS = 20_000;

/** Shows in a view that a replay runs, and gives a long one a bar and a way to cancel it. */
export function withReplayProgress<Result>(
  outer: AbortSignal | undefined,
  work: (options: ReplayOptions) => Promise<Result>,
  viewId = 'misslog.misses',
): Promise<Result> {
  const control = new AbortController();
  const signal = outer ? AbortSignal.any([outer, control.signal]) : control.signal;
  const onCancel = () => control.abort(new MisslogError('The replay was cancelled.'));
  const bar = { title: 'Misslog is replaying past sessions', from: LONG_FROM_CALLS, onCancel };
  return inView(viewId, () => withBarIfLong(bar, (onProgress) => work({ signal, onProgress })));
}
