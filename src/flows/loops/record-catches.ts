import { readConfig } from '../../config/read-config';
import { recordEvents } from '../../history/history';
import { HistoryReader } from '../../history/history-reader';
import { describeFinding } from '../../project/finding';
import type { StepContext } from '../engine/context';
import type { Round } from '../runs/run';

/**
 * A hit for each of the config's guards and checks that objects to an agent's work, and did not in the round before.
 * It comes before the round joins its visit.
 */
export async function recordCatches({ project, run, visit }: StepContext, round: Round): Promise<void> {
  const call = visit.calls.findLast(({ role }) => role !== 'grade');
  const known = new Set(visit.rounds.at(-1)?.findings.map(({ source }) => source));
  const fresh = round.findings.filter(({ source }) => !known.has(source));
  if (!call || fresh.length === 0) return;

  const guards = new Set(run.guards.map(([id]) => id));
  const { checks } = readConfig(project);
  const bySource = new Map(fresh.toReversed().map((finding) => [finding.source, finding]));
  const catches = [...bySource].filter(([item]) => guards.has(item) || checks.has(item));
  if (catches.length === 0) return;
  // The agent's own hooks may have counted it already.
  const since = new Date(call.from).toISOString();
  const events = await new HistoryReader(project).read();
  const counted = new Set(events.flatMap((event) => (event.type === 'caught' && event.at >= since ? event.item : [])));
  recordEvents(
    project,
    catches
      .filter(([item]) => !counted.has(item))
      .map(([item, finding]) => ({ type: 'caught', item, detail: describeFinding(finding) })),
  );
}
