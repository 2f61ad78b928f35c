import type { HistoryEvent } from '../history/history';
import { type Miss, wordsKey } from '../misses/entries';
import { writtenUrl } from '../misses/sighting';
import type { Project } from '../project/project';
import type { SessionWithTurns } from '../sessions/session';
import { fromStops } from './from-checks';
import { fromReported } from './from-reported';
import { fromReverts } from './from-reverts';
import { cluster, toGroups } from './group';
import { fromSessions } from './judged-sessions';
import { readReported } from './reported/read-reported';
import { type Candidate, type SuggestionGroup, urlOf } from './suggestion';

export interface InboxSources {
  readonly project: Project;
  readonly logPath: string;
  readonly sessions: readonly SessionWithTurns[];
  readonly events: readonly HistoryEvent[];
  readonly misses: readonly Miss[];
}

/** What waits for a person's decision, best first. */
export async function readInbox({
  project,
  logPath,
  sessions,
  events,
  misses,
}: InboxSources): Promise<SuggestionGroup[]> {
  const [reported, judged] = await Promise.all([readReported(project, logPath), fromSessions(project, sessions)]);
  const found = [
    ...judged,
    ...fromStops(sessions, events),
    ...fromReverts(project, sessions),
    ...reported.map(fromReported),
  ];
  // What both a hook and the transcript saw counts once.
  const candidates = [...new Map(found.map((candidate) => [candidate.id, candidate])).values()];
  candidates.sort((a, b) => Number(a.date > b.date) - Number(a.date < b.date));

  const { decided, rows } = decisionsOn(candidates, events, misses);
  const latest = ({ suggestions }: SuggestionGroup) => suggestions.at(-1)?.date ?? '';
  return cluster(candidates, misses, ({ id }) => rows.get(id))
    .flatMap(({ members, row }) => toGroups({ members: members.filter(({ id }) => !decided.has(id)), row }))
    .sort((a, b) => b.score - a.score || Number(latest(a) < latest(b)) - Number(latest(a) > latest(b)));
}

/** Which suggestions were logged or dismissed, and the row that took each. */
function decisionsOn(candidates: readonly Candidate[], events: readonly HistoryEvent[], misses: readonly Miss[]) {
  const [decided, rows] = [new Set<string>(), new Map<string, Miss | undefined>()];
  const rowsByWords = new Map(misses.map((miss) => [wordsKey(miss.what), miss]));
  for (const event of events) {
    if (event.type !== 'logged' && event.type !== 'dismissed') continue;
    for (const id of event.suggestions) {
      decided.add(id);
      if (event.type === 'logged') rows.set(id, rowsByWords.get(wordsKey(event.what)));
    }
  }
  for (const { id, formerId = '' } of candidates) {
    if (rows.has(formerId)) decided.add(id);
  }

  // A link in the log also tells of what was logged with Log a Miss, or in another clone.
  const linked = new Map(misses.flatMap((miss) => miss.links?.map(({ url }) => [url, miss] as const) ?? []));
  if (linked.size === 0) return { decided, rows };
  // Each link stands for one suggestion, and first for one that is known to be logged.
  const isLogged = ({ id }: Candidate) => rows.has(id);
  for (const candidate of [...candidates.filter(isLogged), ...candidates.filter((each) => !isLogged(each))]) {
    const url = writtenUrl(urlOf(candidate) ?? '');
    const row = linked.get(url);
    if (!row) continue;
    linked.delete(url);
    decided.add(candidate.id);
    rows.set(candidate.id, row);
  }
  return { decided, rows };
}
