import { describeRun, summaryOf } from '../../drift/describe-run';
import type { Schedule } from '../../drift/schedule';
import { runScheduled } from '../../drift/scheduled-run';
import type { CommandContext } from '../commands/command-context';
import { showLines, withDriftProgress } from './drift-pages';

export async function runOnSchedule(
  { repository, messages, documents }: Pick<CommandContext, 'repository' | 'messages' | 'documents'>,
  schedule: Schedule,
  closed: AbortSignal,
): Promise<void> {
  const run = await withDriftProgress(`Scheduled drift in ${repository.name}`, (options) =>
    runScheduled(repository.project, schedule, { ...options, signal: AbortSignal.any([options.signal, closed]) }),
  ).catch((error: unknown) => {
    if (closed.aborted) throw error;
    messages.fail(error);
  });
  if (!run) return;
  const show = () => showLines({ repository, documents }, 'Drift', describeRun(run, true));
  if (run.worse.length > 0) messages.inform(`Drift in ${repository.name}: ${summaryOf(run)}`, { Show: show });
  else messages.mention(summaryOf(run));
}
