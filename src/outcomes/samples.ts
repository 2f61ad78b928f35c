import { dayOf } from '../project/dates';
import { groupBy } from '../project/group-by';
import type { Session, TurnLink } from '../sessions/session';
import { DAY_MS } from '../turns/session-files';
import type { Exchange } from './outcome';

/** One session, as one instrument sees it. Its days are numbered. */
export interface Sample {
  readonly key: string;
  readonly day: number;
  readonly lastDay: number;
  /** The agent, where the model is not recorded. */
  readonly model: string;
  readonly calls: number;
  readonly exchanges: readonly Exchange[];
}

export const WEEK = 7;

export const dayNumber = (day: string): number => Date.parse(day) / DAY_MS;
export const dayNamed = (day: number): string => new Date(day * DAY_MS).toISOString().slice(0, 10);

export function sessionKey({ agent, session }: Partial<TurnLink>): string {
  return `${agent} ${session}`;
}

/** Oldest first, and with nothing counted yet. */
export function samplesOf(sessions: readonly Session[]): Sample[] {
  return sessions
    .filter(({ startedAt }) => startedAt > 0)
    .sort((a, b) => a.startedAt - b.startedAt)
    .map(({ agent, id, startedAt, lastAt, model, toolCalls }) => ({
      key: sessionKey({ agent, session: id }),
      day: dayNumber(dayOf(new Date(startedAt))),
      lastDay: dayNumber(dayOf(new Date(lastAt))),
      model: model ?? agent,
      calls: toolCalls,
      exchanges: [],
    }));
}

/** A turn counts once, however often the agent tried in it. */
export function withExchanges(samples: readonly Sample[], exchanges: readonly Exchange[]): Sample[] {
  const bySession = groupBy(exchanges, ({ link }) => (link ? sessionKey(link) : []));
  return samples.map((sample) => {
    const own = bySession.get(sample.key);
    return own ? { ...sample, exchanges: [...new Map(own.map((each) => [each.link?.turn, each])).values()] } : sample;
  });
}
