// Fixes that keep landing in one place: commits that say so, and proposals that refine the same thing again.
import { recordEvents } from '../history/history';
import { dayOf } from '../project/dates';
import { MisslogError } from '../project/errors';
import { groupBy } from '../project/group-by';
import { type Project, requireTrust } from '../project/project';
import { rememberedFor } from '../project/remembered';
import { scriptsFinder } from '../proposals/amending/past-changes';
import type { Evidence } from '../proposals/proposal';
import type { Situation } from '../proposals/situation';
import { DAY_MS } from '../turns/session-files';
import type { Concern } from './concern';
import { fixesSince } from './fix-commits';
import { type Commit, hotSpots } from './hot-spots';
import { type Verdict, wordsFor } from './verdict';

const [WINDOW_DAYS, ENOUGH_FIXES, MOST_FILES] = [90, 4, 3];
const LOOK_BACK = { kind: 'history', title: 'Look back at them: stop, revert or simplify' } as const;

export async function churning(situation: Situation): Promise<Concern[]> {
  const since = Date.now() - WINDOW_DAYS * DAY_MS;
  const [fixesOf, refined] = [await fixesSince(situation, since), refinementsOf(situation, since)];
  return situation.items.flatMap((item): Concern[] => {
    const places = [...groupBy(fixesOf(item), ({ place }) => place)].sort(([, a], [, b]) => b.length - a.length);
    const [place, fixes = []] = places[0] ?? [];
    // An approval is mostly committed on its day, and counts once.
    const days = new Set(fixes.map(({ at }) => dayOf(new Date(at))));
    const evidence: (Evidence & { at: string })[] = [
      ...fixes.map(commitEvidence),
      ...(refined.get(item.id) ?? [])
        .filter(({ at }) => !days.has(dayOf(new Date(at))))
        .map(({ at, what }) => ({ at, text: `Approved again for: ${what}` })),
    ].sort((a, b) => b.at.localeCompare(a.at));
    if (evidence.length < ENOUGH_FIXES || isDismissed(situation, item.id, evidence)) return [];
    const where = place && fixes.length === evidence.length ? `, all in ${place}` : '';
    const reason = `It took ${evidence.length} fixes in ${WINDOW_DAYS} days${where}. Another may not be the answer.`;
    return [{ item: item.id, verdict: 'churning', reason, evidence, action: LOOK_BACK }];
  });
}

/** The same sign in the project's own code. A script that an item runs is judged with that item. */
export async function churningFiles(situation: Situation): Promise<Verdict[]> {
  const { project, items } = situation;
  const scripts = new Set(items.flatMap(await scriptsFinder(situation)));
  return (await hotSpots(project, Date.now() - WINDOW_DAYS * DAY_MS, ENOUGH_FIXES))
    .filter(({ path, fixes }) => !scripts.has(path) && !isDismissed(situation, path, fixes.map(commitEvidence)))
    .slice(0, MOST_FILES)
    .map(({ path, line, fixes }) => ({
      item: path,
      kind: 'file',
      label: path,
      verdict: 'churning',
      reason: `It took ${fixes.length} fixes in ${WINDOW_DAYS} days, each on the lines of an earlier one, near line ${line}. Another may not be the answer.`,
      evidence: fixes.toReversed().map(commitEvidence),
      action: LOOK_BACK,
      needsAttention: true,
      also: [],
    }));
}

/** For a person who has looked back and changes nothing. The verdict returns with the next fix. */
export function dismissChurn(project: Project, verdicts: readonly Verdict[]): void {
  requireTrust(project);
  const churn = verdicts.find(({ verdict, also }) =>
    [{ verdict }, ...also].some((each) => each.verdict === 'churning'),
  );
  if (!churn) throw new MisslogError(`Only the verdict "${wordsFor('churning')}" can be dismissed.`);
  recordEvents(project, [{ type: 'rejected', what: wordsAbout(churn.item), times: 0 }]);
}

const wordsAbout = (item: string) => `Look back at the fixes to ${item}`;

const rejectionTimes = rememberedFor(
  ({ events }: Situation) =>
    new Map(events.filter((event) => event.type === 'rejected').map(({ what, at }) => [what, at])),
);

/** By time, since the count also falls as old fixes leave the window. */
function isDismissed(situation: Situation, item: string, fixes: readonly { at: string }[]): boolean {
  const dismissedAt = rejectionTimes(situation).get(wordsAbout(item)) ?? '';
  return fixes.every(({ at }) => at <= dismissedAt);
}

function commitEvidence({ at, commit, subject }: Commit) {
  return { at: new Date(at).toISOString(), commit, text: `${commit.slice(0, 8)} ${subject}` };
}

/** By item, the approvals that came after an earlier one for the same thing. */
function refinementsOf({ events }: Situation, since: number) {
  const seen = new Set<string>();
  const again = events
    .filter((event) => event.type === 'approved')
    .filter(({ item, what, at }) => seen.size === seen.add(`${item}\0${what}`).size && Date.parse(at) >= since);
  return groupBy(again, ({ item }) => item);
}
