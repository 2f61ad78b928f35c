// What the time without an item has shown so far. A quiet log is no sign that a miss stayed away: people stop logging.
import type { OutcomeOptions, OutcomeWithout } from '../../outcomes/outcome';
import { FAIR_TRY } from '../../outcomes/verdict';
import { outcomesWithout } from '../../outcomes/without';
import { dayOf, parseDay } from '../../project/dates';
import { counted } from '../../project/wording';
import type { Evidence } from '../proposal';
import type { Situation } from '../situation';
import { rowsNaming } from './start';
import type { Absence } from './absences';

export interface Answer {
  /** `wait` while days are left and the miss is not back. */
  readonly advice: 'put-back' | 'leave-out' | 'cannot-tell' | 'wait';
  /** It starts with the advice. */
  readonly reason: string;
  /** The times that the miss came back. */
  readonly evidence: readonly Evidence[];
  /** The rates with and without it, for each miss on whose row it stands. */
  readonly outcomes: readonly OutcomeWithout[];
}

const OPENINGS = {
  'put-back': 'Put it back.',
  'leave-out': 'Leave it out.',
  'cannot-tell': 'Too little was seen to tell.',
  wait: 'Nothing has called for it so far.',
};

const UNWATCHED = 'No row of the miss log names it, so there is no miss to watch.';

/** For an absence that is open. */
export async function answerTo(situation: Situation, absence: Absence, options?: OutcomeOptions): Promise<Answer> {
  const { item, startedAt, state, isHarmful } = absence;
  const outcomes = await outcomesWithout(situation, { item: item.id, from: dayOf(new Date(startedAt)) }, options);
  const answer = (advice: Answer['advice'], why: string, evidence: readonly Evidence[] = []): Answer => {
    return { advice, reason: `${OPENINGS[advice]} ${why}`, evidence, outcomes };
  };
  const [logged, { caught, sessions }] = [loggedSince(situation, absence), observedSince(situation, absence)];
  if (logged.length > 0)
    return answer('put-back', `The miss was logged ${counted(logged.length, 'time')} without it.`, logged);
  if (caught.length > 0)
    return answer('put-back', `It saw ${counted(caught.length, 'call')} go through that it would have caught.`, caught);
  const back = outcomes.find(({ verdict }) => verdict === 'came-back');
  const exchanges = back?.measures[0]?.after.exchanges.map(({ day, text, link }) => ({ at: day, text, link }));
  if (back) return answer('put-back', back.reason, exchanges);

  if (state === 'running')
    return answer(
      'wait',
      outcomes.length > 0 || item.kind === 'guard' ? 'Its miss has not been seen to come back.' : UNWATCHED,
    );
  if (isHarmful)
    return answer('put-back', 'Nothing was seen, but what stands against something harmful is meant to be quiet.');
  const unsure = outcomes.find(({ verdict }) => verdict !== 'stayed-away');
  if (outcomes.length > 0 && !unsure) return answer('leave-out', outcomes.map(({ reason }) => reason).join(' '));
  if (item.kind !== 'guard' || unsure?.verdict === 'no-evidence')
    return answer('cannot-tell', unsure?.reason ?? UNWATCHED);
  const watched = `It watched ${counted(sessions, 'session')} and had nothing to catch`;
  return sessions >= FAIR_TRY.sessions
    ? answer('leave-out', `${watched}.`)
    : answer('cannot-tell', `${watched}, but a fair try takes ${FAIR_TRY.sessions}.`);
}

function loggedSince(situation: Situation, { item, startedAt, rows }: Absence): Evidence[] {
  const first = dayOf(new Date(startedAt));
  return rowsNaming(situation, item.id).flatMap(({ id, what, seen, line }) => {
    const earlier = rows.find((row) => row.what === what)?.seenThatDay ?? Infinity;
    return [
      ...seen.filter((day) => day === first).slice(earlier),
      ...seen.filter((day) => parseDay(day) && day > first),
    ].map((at) => ({ at, text: `#${id} ${what}`, path: situation.config.log, line }));
  });
}

/** What an observing guard saw, in the sessions whose calls reached our hook and were all inspected. */
function observedSince({ events }: Situation, { item, startedAt }: Absence): { caught: Evidence[]; sessions: number } {
  const since = item.kind === 'guard' ? events.filter(({ at }) => at >= startedAt) : [];
  const wrong = new Set(
    since.flatMap((event) => (event.type === 'allowed' && event.wrong && event.item === item.id ? event.caughtAt : [])),
  );
  const caught = since
    .filter((event) => event.type === 'caught')
    .filter((event) => event.item === item.id && event.mode === 'observe' && !wrong.has(event.at))
    .map(({ at, detail: text, agent, session }) => ({
      at,
      text,
      link: agent && session ? { agent, session } : undefined,
    }));
  const runs = since.filter((event) => event.type === 'ran').filter(({ moment }) => moment === 'pre-tool');
  const sessions = new Set(runs.map(({ agent, session }) => `${agent} ${session}`));
  for (const { agent, session, unchecked } of runs) if (unchecked) sessions.delete(`${agent} ${session}`);
  return { caught, sessions: sessions.size };
}
