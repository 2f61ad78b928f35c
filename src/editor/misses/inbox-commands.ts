import { dismiss, logSuggestions } from '../../inbox/decide';
import { fetchReported } from '../../inbox/reported/read-reported';
import { counted } from '../../project/wording';
import type { CommandContext } from '../commands/command-context';
import { cancellable } from '../display/progress';
import { writeToLog } from './log-a-miss';

export async function logSuggestion(context: CommandContext): Promise<void> {
  const { group } = context;
  if (group) await writeToLog(context, (project, logPath) => logSuggestions(project, logPath, group));
}

export function dismissSuggestion({ repository, group }: CommandContext): void {
  if (group) dismiss(repository.project, group);
}

export async function fetchFromGitHub({ repository, messages }: CommandContext): Promise<void> {
  const fetched = await cancellable('Asking GitHub', ({ signal }) => fetchReported(repository.project, signal));
  if (!fetched) return;
  const { count, notice } = fetched;
  if (notice) messages.inform(notice);
  else messages.mention(`Found ${counted(count, 'report')}`);
}
