import { type HistoryEvent, recordEvents } from '../history/history';
import { orNothing } from '../project/or-nothing';
import type { Project } from '../project/project';
import { rememberedFor } from '../project/remembered';
import type { Situation } from '../proposals/situation';
import { DAY_MS } from '../turns/session-files';

const MONTH_MS = 30 * DAY_MS;

const clockOf = rememberedFor((events: readonly HistoryEvent[]) => ({
  startedAt: (events.findLast(({ type }) => type === 'reviewed') ?? events[0])?.at,
}));

/** A month after the last review, or after Misslog first did something in this clone. */
export function isReviewDue({ events, items }: Situation, now = Date.now()): boolean {
  const { startedAt } = clockOf(events);
  return items.length > 0 && startedAt !== undefined && now - Date.parse(startedAt) >= MONTH_MS;
}

/** For a review that a person asked for. A disk that refuses the note costs only an early reminder. */
export function noteReview(project: Project): void {
  if (project.trusted && project.gitDir) orNothing(() => recordEvents(project, [{ type: 'reviewed' }]));
}
