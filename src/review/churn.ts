// Fixes that keep landing in one place: commits that say so, and proposals that refine the same thing again.
import { dayOf } from '../project/dates';
import { groupBy } from '../project/group-by';
import type { Evidence } from '../proposals/proposal';
import type { Situation } from '../proposals/situation';
import { DAY_MS } from '../turns/session-files';
import type { Concern } from './concern';
import { fixesSince } from './fix-commits';

const [WINDOW_DAYS, ENOUGH_FIXES] = [90, 4];

export async function churning(situation: Situation): Promise<Concern[]> {
  const since = Date.now() - WINDOW_DAYS * DAY_MS;
  const [fixesOf, refined] = [await fixesSince(situation, since), refinementsOf(situation, since)];
  return situation.items.flatMap((item): Concern[] => {
    const places = [...groupBy(fixesOf(item), ({ place }) => place)].sort(([, a], [, b]) => b.length - a.length);
    const [place, fixes = []] = places[0] ?? [];
    // An approval is mostly committed on its day, and counts once.
    const days = new Set(fixes.map(({ at }) => dayOf(new Date(at))));
    const evidence: Evidence[] = [
      ...fixes.map(({ at, commit, subject }) => ({
        at: new Date(at).toISOString(),
        commit,
        text: `${commit.slice(0, 8)} ${subject}`,
      })),
      ...(refined.get(item.id) ?? [])
        .filter(({ at }) => !days.has(dayOf(new Date(at))))
        .map(({ at, what }) => ({ at, text: `Approved again for: ${what}` })),
    ].sort((a, b) => b.at.localeCompare(a.at));
    if (evidence.length < ENOUGH_FIXES) return [];
    const where = place && fixes.length === evidence.length ? `, all in ${place}` : '';
    const reason = `It took ${evidence.length} fixes in ${WINDOW_DAYS} days${where}. Another may not be the answer.`;
    const action = { kind: 'history', title: 'Look back at them: stop, revert or simplify' } as const;
    return [{ item: item.id, verdict: 'churning', reason, evidence, action }];
  });
}

/** By item, the approvals that came after an earlier one for the same thing. */
function refinementsOf({ events }: Situation, since: number) {
  const seen = new Set<string>();
  const again = events
    .filter((event) => event.type === 'approved')
    .filter(({ item, what, at }) => seen.size === seen.add(`${item}\0${what}`).size && Date.parse(at) >= since);
  return groupBy(again, ({ item }) => item);
}
