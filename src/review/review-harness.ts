import { setImmediate } from 'node:timers/promises';
import type { Outcome, OutcomeOptions } from '../outcomes/outcome';
import { outcomesOf } from '../outcomes/outcomes';
import type { Overview } from '../overview/overview';
import { latestPlantings } from '../planting/planting';
import { groupBy } from '../project/group-by';
import { SIGNS } from '../proposals/amending/signs';
import { isOpen, absencesOf } from '../proposals/trying-without/absences';
import { atRest } from './at-rest';
import { churning, churningFiles } from './churn';
import { type Concern, concernsFrom } from './concern';
import { forNewModel } from './new-model';
import { verdictWhileOff } from './without-item';
import { overridden } from './overridden';
import { stillMissing } from './still-missing';
import { unproven } from './unproven';
import { CONCERNS, type Verdict } from './verdict';

export interface Review {
  /** Before and after, for each mechanism that has a date. */
  readonly outcomes: readonly Outcome[];
  /** One for each item, and for each file that takes fix after fix. Those that need attention come first. */
  readonly verdicts: readonly Verdict[];
}

/** Changes nothing. Each kind of concern makes one pass, over all items at once. */
export async function reviewHarness(overview: Overview, options: OutcomeOptions = {}): Promise<Review> {
  const outcomes = await outcomesOf(overview, options);
  // A rule that was rewritten is judged from then on.
  const byDate = outcomes.toSorted((a, b) => a.date.localeCompare(b.date));
  const latest = [...new Map(byDate.map((each) => [`${each.miss} ${each.item}`, each])).values()];
  const plantings = latestPlantings(overview.events, overview.config);
  const absences = absencesOf(overview.project);
  const searches = [
    () => stillMissing(overview, latest),
    ...SIGNS.map(
      ({ verdict, find }) =>
        async () =>
          concernsFrom(overview, verdict, await find(overview)),
    ),
    () => overridden(overview, options.signal),
    () => churning(overview),
    () => unproven(overview, plantings),
    () => forNewModel(overview, absences),
  ];
  const found: Concern[][] = [];
  for (const search of searches) {
    await setImmediate();
    options.signal?.throwIfAborted();
    found.push(await search());
  }

  const rankOf = ({ verdict }: Pick<Verdict, 'verdict'>) => CONCERNS.findIndex((each) => each === verdict);
  const concerns = groupBy(
    found.flat().sort((a, b) => rankOf(a) - rankOf(b)),
    ({ item }) => item,
  );
  const measured = groupBy(latest, ({ item }) => item);
  const absent = await Promise.all(
    absences.filter(isOpen).map((absence) => verdictWhileOff(overview, absence, options)),
  );
  const others = overview.items.filter(({ id }) => !absent.some(({ item }) => item === id));
  const judged = others.map((item): Verdict => {
    const { id, kind, label } = item;
    const [first, ...later] = concerns.get(id) ?? [];
    const distinct = new Map(later.map(({ verdict, reason }) => [reason, { verdict, reason }]));
    const also = [...distinct.values()].filter(({ reason }) => reason !== first?.reason);
    const judgement = first ?? atRest(overview, item, measured.get(id) ?? [], plantings.get(id));
    return { item: id, kind, label, ...judgement, needsAttention: first !== undefined, also };
  });
  const verdicts = [...absent, ...judged, ...(await churningFiles(overview))];
  const open = verdicts.filter(({ needsAttention }) => needsAttention).sort((a, b) => rankOf(a) - rankOf(b));
  return { outcomes, verdicts: [...open, ...verdicts.filter(({ needsAttention }) => !needsAttention)] };
}
