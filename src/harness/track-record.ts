import { agentNames } from '../agents/agents';
import { launchedBy } from '../agents/formats/hook-dialect';
import type { HookRun } from '../agents/formats/transcript';
import type { HistoryEvent } from '../history/history';
import type { Miss } from '../misses/entries';
import { dayOf, parseDay } from '../project/dates';
import { groupBy } from '../project/group-by';
import { listed } from '../project/wording';
import type { Item } from './item';
import { sparkline, weeklyCounts } from './trend';
import type { ItemUses, SessionUse } from './uses';

/** The history under a row is for reading. The counts cover all of it. */
const SHOWN_EVENTS = 50;
const NO_USES: ItemUses = { uses: [], isRecorded: false, isPartial: false, silentAgents: [] };

export interface ItemEvent {
  readonly type: 'caught' | 'ran' | 'unchecked' | 'added' | 'missed' | 'allowed' | 'flaky' | 'loaded' | 'blocked';
  /** An instant, or a day where the miss log is the source. */
  readonly at: string;
  readonly text: string;
  readonly agent?: string;
  readonly session?: string;
  /** The line of the miss log that it comes from. */
  readonly logLine?: number;
  /** The catch that it stands for. */
  readonly caught?: HistoryEvent;
}

export interface TrackedItem extends Item {
  /** Null where Misslog does not see the item being used. */
  readonly hits: number | null;
  readonly misses: number;
  /** How many of a hook's runs blocked the agent. */
  readonly blocks: number;
  /** Hits in each of the latest weeks, oldest first. */
  readonly trend: readonly number[];
  /** The agents that load it and do not record that. */
  readonly silentAgents: readonly string[];
  /** Its hits are a lower bound. */
  readonly isPartial: boolean;
  readonly lastRun?: HookRun;
  /** The latest first. */
  readonly history: readonly ItemEvent[];
}

type Of<Type> = Extract<HistoryEvent, { type: Type }>;

/** Gives each item its hits, its misses and its dated history. A pure function of the events, the sessions and the miss log. */
export function withTrackRecord(
  items: readonly Item[],
  misses: readonly Miss[],
  events: readonly HistoryEvent[],
  usesOf: (item: Item) => ItemUses = () => NO_USES,
): TrackedItem[] {
  const remarks = groupBy(
    events.filter((event) => event.type === 'allowed' || event.type === 'flaky'),
    (event) => [event.item],
  );
  const wrong = new Set(
    events.flatMap((event) => (event.type === 'allowed' && event.wrong ? [event.caughtAt + event.item] : [])),
  );
  const catches = groupBy(
    events
      .filter((event) => event.type === 'caught')
      .filter(({ at, item }) => wrong.size === 0 || !wrong.has(at + item)),
    (event) => [event.item],
  );
  const runs = groupBy(
    events.filter((event) => event.type === 'ran'),
    (event) => [`${event.agent} ${event.moment}`],
  );
  const approvals = groupBy(
    events.filter((event) => event.type === 'approved'),
    (event) => [event.item],
  );
  const rows = groupBy(misses, (miss) => [...new Set(miss.mechanisms.map(({ item }) => item))]);

  return items.map((item) => {
    const ours = launchedBy(item.command);
    const caught = item.kind === 'guard' || item.kind === 'check' ? (catches.get(item.id) ?? []) : undefined;
    const ran = ours && item.kind === 'hook' ? (runs.get(`${ours.agent} ${ours.moment}`) ?? []) : undefined;
    const ownRows = rows.get(item.id) ?? [];
    const approved = approvals.get(item.id) ?? [];
    // One catch counts once, however many rows pair the two items.
    const paired = new Set(
      item.kind === 'steering' ? ownRows.flatMap((miss) => pairedCatches(item, miss, approved, catches)) : [],
    );
    const fromLog = [...ownRows.flatMap((miss) => logEvents(item, miss, approved)), ...[...paired].map(describeLapse)];
    // Our own hooks are in the transcripts too, and are counted from the history alone.
    const { uses, isRecorded, isPartial, silentAgents } = ran ? NO_USES : usesOf(item);
    const days = uses.flatMap((use) => Object.entries(use.days));
    const own = caught ?? ran;
    const latestAt = (use: SessionUse | undefined) => use?.recent.at(-1)?.at ?? 0;
    const lastRun =
      item.kind === 'hook'
        ? uses.reduce<SessionUse | undefined>((last, use) => (latestAt(use) > latestAt(last) ? use : last), undefined)
        : undefined;
    const history = [
      ...fromLog,
      ...uses
        .toSorted((a, b) => latestAt(a) - latestAt(b))
        .slice(-SHOWN_EVENTS)
        .flatMap(describeUse),
      ...(caught ?? []).slice(-SHOWN_EVENTS).map(describeCatch),
      ...(remarks.get(item.id) ?? []).slice(-SHOWN_EVENTS).map(describeRemark),
      ...(ran ?? []).slice(-SHOWN_EVENTS).map(describeRun),
    ];
    return {
      ...item,
      hits: own || isRecorded ? days.reduce((sum, [, count]) => sum + count, own?.length ?? 0) : null,
      blocks: uses.reduce((sum, { blocks }) => sum + blocks, 0),
      trend: weeklyCounts(days, own),
      silentAgents,
      isPartial,
      lastRun: lastRun && { input: lastRun.input, output: lastRun.output, ms: lastRun.ms },
      misses: fromLog.filter((event) => event.type === 'missed').length,
      history: history.sort(byTime).reverse().slice(0, SHOWN_EVENTS),
    };
  });
}

const VERBS = { guard: 'caught', check: 'caught', hook: 'ran', steering: 'loaded', skill: 'opened' };

export function describeHits({ kind, hits, isPartial }: TrackedItem): string | undefined {
  return hits === null ? undefined : `${VERBS[kind]} ${hits}${isPartial ? '+' : ''}`;
}

/** Its counts and their trend, in a few words. */
export function describeRecord(item: TrackedItem): string {
  const { hits, blocks, misses, history, trend, agents, silentAgents } = item;
  const isUnrecorded = hits === null && agents.length > 0 && silentAgents.length === agents.length;
  return [
    isUnrecorded
      ? `not recorded by ${listed(agentNames(silentAgents))}`
      : [describeHits(item), sparkline(trend)].filter(Boolean).join(' '),
    blocks > 0 && `blocked ${blocks}`,
    (misses > 0 || history.some(({ type }) => type === 'added')) && `missed ${misses}`,
  ]
    .filter(Boolean)
    .join(' · ');
}

function describeUse({ kind, recent, agent, session }: SessionUse): ItemEvent[] {
  return recent.map(({ at, blocked }) => {
    const type = blocked ? 'blocked' : kind === 'hook' ? 'ran' : 'loaded';
    const verb = blocked ? 'blocked' : VERBS[kind];
    return { type, at: new Date(at).toISOString(), text: verb.charAt(0).toUpperCase() + verb.slice(1), agent, session };
  });
}

function logEvents(item: Item, miss: Miss, approvals: readonly Of<'approved'>[]): ItemEvent[] {
  const added = dateOf(item, miss);
  if (!added) return [];
  const since = occurrencesSince(miss, added, approvals);
  const logLine = miss.line;
  return [
    { type: 'added', at: added, text: `Added for #${miss.id}: ${miss.what}`, logLine },
    ...since.map((at) => ({ type: 'missed' as const, at, text: `#${miss.id} happened again`, logLine })),
  ];
}

/** The days on which a miss happened after a mechanism was added. `approvals` are that mechanism's. */
export function occurrencesSince(miss: Miss, added: string, approvals: readonly Of<'approved'>[]): string[] {
  const before = approvalOf(miss, added, approvals)?.seenThatDay ?? Infinity;
  const laterThatDay = miss.seen.filter((day) => day === added).slice(before);
  return [...laterThatDay, ...miss.seen.filter((day) => parseDay(day) !== undefined && day > added)];
}

/** Whatever its paired guard or check had to catch, the steering did not prevent. */
function pairedCatches(
  item: Item,
  miss: Miss,
  approvals: readonly Of<'approved'>[],
  catches: ReadonlyMap<string, Of<'caught'>[]>,
): Of<'caught'>[] {
  const added = dateOf(item, miss) ?? '';
  const dayStart = added && new Date(`${added}T00:00`).toISOString();
  const approvedAt = approvalOf(miss, added, approvals)?.at ?? '';
  return miss.mechanisms
    .flatMap((mechanism) => catches.get(mechanism.item) ?? [])
    .filter(({ at }) => at >= dayStart && at >= approvedAt);
}

function approvalOf(miss: Miss, day: string, approvals: readonly Of<'approved'>[]): Of<'approved'> | undefined {
  return approvals.findLast(({ what, at }) => what === miss.what && dayOf(new Date(at)) === day);
}

/** A day from the miss log counts as that day's start. */
function byTime(a: ItemEvent, b: ItemEvent): number {
  const timeOf = ({ at }: ItemEvent) => Date.parse(at.includes('T') ? at : `${at}T00:00`);
  return timeOf(a) - timeOf(b);
}

function describeLapse({ at, item, agent, session }: Of<'caught'>): ItemEvent {
  return { type: 'missed', at, text: `${item} had to catch it`, agent, session };
}

function dateOf(item: Item, miss: Miss): string | undefined {
  return miss.mechanisms.find((mechanism) => mechanism.item === item.id)?.date;
}

function describeCatch(caught: Of<'caught'>): ItemEvent {
  return { type: 'caught', at: caught.at, text: caught.detail, agent: caught.agent, session: caught.session, caught };
}

function describeRemark(event: Of<'allowed' | 'flaky'>): ItemEvent {
  if (event.type === 'flaky') return { type: 'flaky', at: event.at, text: 'Passed and failed on the same files' };
  const { at, agent, wrong, detail } = event;
  return { type: 'allowed', at, agent, text: `${wrong ? 'Marked wrong' : 'Allowed for the session'}: ${detail}` };
}

function describeRun({ at, unchecked, agent, session }: Of<'ran'>): ItemEvent {
  return unchecked
    ? { type: 'unchecked', at, text: `Ran, but ${unchecked}`, agent, session }
    : { type: 'ran', at, text: 'Ran', agent, session };
}
