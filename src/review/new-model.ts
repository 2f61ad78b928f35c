// A harness makes up for what a model got wrong. A new model may not need all of it.
import { launchedBy } from '../agents/formats/hook-dialect';
import type { Item, ItemKind } from '../harness/item';
import { dayOf } from '../project/dates';
import { groupBy } from '../project/group-by';
import { counted } from '../project/wording';
import { changeable, isMisslogsSkill, textsOf } from '../proposals/amending/sign';
import type { Situation } from '../proposals/situation';
import { SAFETY } from '../proposals/take-away';
import { proposeTryingWithout, rowsNaming } from '../proposals/trying-without/start';
import { isOpen, type Absence } from '../proposals/trying-without/absences';
import { sessionsOf } from '../sessions/read-sessions';
import type { Session } from '../sessions/session';
import { DAY_MS } from '../turns/session-files';
import { type Concern, firstOpen, unlessExpected } from './concern';

const NEW_FOR_DAYS = 90;
/** One session with a model may be a passing try, and the first few in a clone are no "before". */
const [SESSIONS_WITH, SESSIONS_BEFORE] = [2, 3];
/** Checks and guards cost nothing until they catch something, and a quiet one is never offered for removal. */
const TRIED_IN_ORDER: readonly ItemKind[] = ['steering', 'skill', 'hook'];

/** One item at a time, and none while another is off. */
export async function forNewModel(situation: Situation, absences: readonly Absence[]): Promise<Concern[]> {
  const sessions = absences.some(isOpen) ? [] : withNewModel(sessionsOf(situation.index));
  const [first] = sessions;
  if (!first) return [];
  const tried = new Set(
    absences.filter(({ startedAt }) => Date.parse(startedAt) >= first.startedAt).map(({ item }) => item.id),
  );
  const [mayChange, textOf] = [await changeable(situation), textsOf(situation)];
  const speaksOfSafety = ({ kind, path }: Item) => kind === 'steering' && SAFETY.test(textOf(path));
  // First what has a miss to watch, and then the smallest part.
  const rankOf = ({ id, kind }: Item) =>
    2 * TRIED_IN_ORDER.indexOf(kind) + Number(rowsNaming(situation, id).length === 0);
  const candidates = situation.items
    .filter((item) => TRIED_IN_ORDER.includes(item.kind) && item.agents.includes(first.agent) && !tried.has(item.id))
    .filter((item) => mayChange(item) && !launchedBy(item.command) && !isMisslogsSkill(item) && !speaksOfSafety(item))
    .map((item) => ({ id: item.id, rank: rankOf(item), size: textOf(item.path).length }))
    .sort((a, b) => a.rank - b.rank || a.size - b.size);

  for (const { id } of candidates) {
    const proposal = await proposeTryingWithout(situation, id).catch(unlessExpected);
    const action = proposal && proposal.route !== 'contain' && firstOpen(situation, [proposal]);
    if (!action) continue;
    const since = `${counted(sessions.length, 'session')} since ${dayOf(new Date(first.startedAt))}`;
    const reason = `${first.model} is new here (${since}), and may not need this. Parts are tried one at a time.`;
    const evidence = sessions.slice(0, 5).map(({ agent, id: session, title, startedAt }) => ({
      text: title,
      at: new Date(startedAt).toISOString(),
      link: { agent, session, turn: 1 },
    }));
    return [{ item: id, verdict: 'new-model', reason, evidence, action }];
  }
  return [];
}

/** The sessions of the model that appeared last, the earliest first. */
function withNewModel(all: readonly Session[]): Session[] {
  const known = all.filter(({ model }) => model).sort((a, b) => a.startedAt - b.startedAt);
  const isNew = ([first, ...later]: readonly Session[]) =>
    first !== undefined &&
    later.length + 1 >= SESSIONS_WITH &&
    known.indexOf(first) >= SESSIONS_BEFORE &&
    first.startedAt > Date.now() - NEW_FOR_DAYS * DAY_MS;
  return [...groupBy(known, ({ model = '' }) => model).values()].findLast(isNew) ?? [];
}
