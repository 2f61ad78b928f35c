// Checks and guards that have not been seen to catch anything. Being quiet is never a reason to remove one.
import type { Overview } from '../overview/overview';
import type { Planted } from '../planting/planting';
import { counted } from '../project/wording';
import type { Concern } from './concern';

export function unproven(
  { items, config, events, results }: Overview,
  plantings: ReadonlyMap<string, Planted>,
): Concern[] {
  const runs = events.reduce((count, { type }) => count + Number(type === 'ran'), 0);
  return items.flatMap(({ id: item, kind, hits }): Concern[] => {
    const guard = config.guards.get(item);
    if (guard ? guard.mode === 'off' : !config.checks.has(item)) return [];
    const planted = plantings.get(item);
    if (planted?.outcome === 'missed') {
      const action = { kind: 'plant', title: 'Mend it, and plant a bug again' } as const;
      const evidence = [{ at: planted.at, text: planted.summary }];
      return [
        {
          item,
          verdict: 'blind',
          reason: `What was planted for it went through. ${planted.summary}`,
          evidence,
          action,
        },
      ];
    }
    if (hits || results.get(item)?.status === 'failed' || (planted && planted.outcome !== 'unknown')) return [];
    const reason = [
      `It has never fired in this clone, where ${runs > 0 ? `the hooks ran ${counted(runs, 'time')}` : 'no hook has run yet'}.`,
      planted ? `The last try did not tell: ${planted.summary}` : 'A planted bug shows whether it would.',
      ...(kind === 'guard' ? ['A guard can be quiet and still do its job.'] : []),
    ].join(' ');
    return [{ item, verdict: 'never-fired', reason, evidence: [], action: { kind: 'plant', title: 'Plant a bug' } }];
  });
}
