// Guards and checks that people keep lifting, or have marked wrong.
import { groupBy } from '../project/group-by';
import { counted } from '../project/wording';
import { narrowingOf, OFTEN_OVERRIDDEN } from '../proposals/narrowing/narrowing';
import type { Situation } from '../proposals/situation';
import { DAY_MS } from '../turns/session-files';
import { type Concern, editAt, firstOpen } from './concern';

const SHOWN_OVERRIDES = 50;
/** A check cannot be tried on its old overrides, so only time shows that it has been mended. */
const CHECK_DAYS = 30;

export async function overridden(situation: Situation, signal?: AbortSignal): Promise<Concern[]> {
  const { items, events } = situation;
  const remarks = events.filter((event) => event.type === 'allowed' || event.type === 'caught');
  const lifted = new Set(remarks.filter(({ type }) => type === 'allowed').map(({ item }) => item));
  const byItem = groupBy(remarks, ({ item }) => (lifted.has(item) ? item : []));
  const concerns: Concern[] = [];
  for (const { id, kind, path, line } of items.filter((item) => lifted.has(item.id))) {
    const own = byItem.get(id) ?? [];
    const narrowing = kind === 'guard' ? await narrowingOf({ ...situation, events: own }, id, signal) : undefined;
    const since = kind === 'check' ? new Date(Date.now() - CHECK_DAYS * DAY_MS).toISOString() : '';
    const overrides = own.filter((event) => event.type === 'allowed').filter(({ at }) => at >= since);
    if (kind === 'guard' ? !narrowing : overrides.length < OFTEN_OVERRIDDEN) continue;
    const action = narrowing?.proposal ? firstOpen(situation, [narrowing.proposal]) : editAt(path, line);
    const evidence = overrides
      .slice(-SHOWN_OVERRIDES)
      .reverse()
      .map(({ caughtAt: at, wrong, detail, agent, session }) => ({
        at,
        text: `${wrong ? 'Marked wrong' : 'Allowed'}: ${detail}`,
        link: agent && session ? { agent, session } : undefined,
      }));
    const reason =
      `It was overridden or marked wrong ${counted(overrides.length, 'time')}. ${narrowing?.reason ?? ''}`.trim();
    if (action) concerns.push({ item: id, verdict: 'overridden', reason, evidence, action });
  }
  return concerns;
}
