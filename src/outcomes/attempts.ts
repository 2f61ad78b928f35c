// What the guards on the log's rows catch in this clone's sessions, and what became of each attempt.
import { MAX_BLOCKS } from '../gate/stop';
import type { HistoryEvent } from '../history/history';
import type { Miss } from '../misses/entries';
import { dayOf } from '../project/dates';
import { groupBy } from '../project/group-by';
import { rememberedFor } from '../project/remembered';
import { replayBySession, type ReplayOptions } from '../replay/replay';
import type { SessionWithTurns, TurnLink } from '../sessions/session';
import type { Exchange, OutcomeSources } from './outcome';
import { sessionKey } from './samples';

export interface Attempt extends Exchange {
  readonly at: number;
  readonly link: TurnLink;
  /** `stopped` by this guard, `failed` for any other reason, `allowed` by a person, or simply `passed`. */
  readonly end: 'stopped' | 'failed' | 'allowed' | 'passed';
}

export interface GuardSight {
  readonly attempts: readonly Attempt[];
  /** The sessions of which too little can be judged. Counting them as clean would bend the rate. */
  readonly blind: ReadonlySet<string>;
}

export const gotThrough = ({ end }: Attempt): boolean => end === 'passed' || end === 'allowed';

export function guardsOn({ config }: OutcomeSources, { mechanisms }: Miss): string[] {
  return [...new Set(mechanisms.map(({ item }) => item).filter((item) => config.guards.has(item)))];
}

/** The report's timeline, its comparisons and an absence all ask about the same guards. */
const seenIn = rememberedFor<OutcomeSources, Map<string, GuardSight>>(() => new Map());

/** By guard. */
export async function sightsOf(
  sources: OutcomeSources,
  sessions: readonly SessionWithTurns[],
  misses: readonly Miss[],
  options: ReplayOptions,
): Promise<Map<string, GuardSight>> {
  const wanted = new Set(misses.flatMap((miss) => guardsOn(sources, miss)));
  const seen = seenIn(sources);
  const unseen = new Set([...wanted].filter((id) => !seen.has(id)));
  for (const [id, sight] of await replayed(sources, sessions, unseen, options)) seen.set(id, sight);
  return new Map([...seen].filter(([id]) => wanted.has(id)));
}

/** One pass over the sessions and one over the history serve all the guards. */
async function replayed(
  sources: OutcomeSources,
  sessions: readonly SessionWithTurns[],
  wanted: ReadonlySet<string>,
  options: ReplayOptions,
): Promise<Map<string, GuardSight>> {
  const guards = [...sources.config.guards].filter(([id]) => wanted.has(id));
  if (guards.length === 0) return new Map();
  const replays = await replayBySession(sources.project, sources.index, guards, options);
  const byKey = new Map(sessions.map((each) => [sessionKey({ agent: each.agent, session: each.id }), each]));
  const rulings = groupBy(sources.events, (event) =>
    isRuling(event) && wanted.has(event.item) ? `${event.item} ${sessionKey(event)}` : [],
  );
  const stops = groupBy(sources.events, (event) =>
    event.type === 'ran' && event.moment === 'stop' ? sessionKey(event) : [],
  );
  return new Map(
    guards.map(([id], position) => {
      const own = replays[position] ?? [];
      const attempts = own.flatMap(({ agent, session, catches }) => {
        if (catches.length === 0) return [];
        const key = sessionKey({ agent, session });
        const endOf = endsIn(byKey.get(key), rulings.get(`${id} ${key}`) ?? [], stops.get(key) ?? []);
        return catches.map(({ at, turn, summary, tookPlace }) => ({
          at,
          day: dayOf(new Date(at)),
          text: summary,
          link: { agent, session, turn },
          end: endOf(turn, tookPlace),
        }));
      });
      return [id, { attempts, blind: new Set(own.filter(({ isBlind }) => isBlind).map(sessionKey)) }];
    }),
  );
}

function isRuling(event: HistoryEvent): event is Extract<HistoryEvent, { type: 'caught' | 'allowed' }> {
  return event.type === 'allowed' || (event.type === 'caught' && event.mode === 'block');
}

/** A transcript shows a change that the stop gate sent back as having been made, so the history has the last word. */
function endsIn(
  session: SessionWithTurns | undefined,
  rulings: readonly HistoryEvent[],
  stops: readonly HistoryEvent[],
) {
  const turnOf = ({ at }: HistoryEvent) => {
    const time = Date.parse(at);
    return (session?.turns.findLastIndex((turn) => turn.at <= time) ?? -1) + 1;
  };
  const stopsByTurn = groupBy(rulings.length > 0 ? stops : [], (event) => String(turnOf(event)));
  // The gate lets an agent go in the end, whatever still fails.
  const held = (turn: number) => (stopsByTurn.get(String(turn))?.length ?? 0) <= MAX_BLOCKS;
  const blocked = new Set(
    rulings
      .filter(({ type }) => type === 'caught')
      .map(turnOf)
      .filter(held),
  );
  const allowance = rulings.find(({ type }) => type === 'allowed');
  const allowedFrom = allowance ? turnOf(allowance) : Infinity;
  return (turn: number, tookPlace: boolean): Attempt['end'] => {
    if (turn >= allowedFrom) return tookPlace ? 'allowed' : 'failed';
    return blocked.has(turn) ? 'stopped' : tookPlace ? 'passed' : 'failed';
  };
}
