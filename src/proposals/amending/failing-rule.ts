// What is left for a mechanism whose miss goes on, besides the miss's own proposal: enforce it, or let the rule go.
import type { Item } from '../../harness/item';
import type { Miss } from '../../misses/entries';
import { setJson } from '../../project/jsonc-edit';
import { planFile } from '../../project/plan';
import { CONFIG_PATH } from '../../project/project';
import { counted } from '../../project/wording';
import { placeOf } from '../../rules/written-rules';
import { amend, amendmentName } from '../amendment';
import { ruleBehind } from '../fit-rule';
import type { Evidence, Proposal } from '../proposal';
import type { Situation } from '../situation';
import { SAFETY } from '../take-away';
import { doesHarm, forbidsHarm } from '../trying-without/harmful';
import { removal } from './repeats';
import { standsAlone } from './sections';
import { changeable } from './sign';

export async function lastResorts(situation: Situation, item: Item, miss: Miss): Promise<Proposal[]> {
  const { project, config, log } = situation;
  const paired = miss.mechanisms.map(({ item: id }) => ({ id, mode: config.guards.get(id)?.mode }));
  const evidence: Evidence[] = [{ path: log.path, line: miss.line, text: `#${miss.id} ${miss.what}` }];
  const about = { evidence, times: miss.times };
  const mild = paired.find(({ mode }) => mode === 'observe' || mode === 'warn');
  const escalation = mild && [
    amend({
      ...about,
      name: amendmentName('escalate', mild.id),
      title: `Make ${mild.id} block`,
      change: 'refine',
      route: 'check',
      reason: `The guard ${mild.id} can tell when miss #${miss.id} happens, and so far only ${mild.mode}s.`,
      items: [mild.id],
      edits: planFile(project, CONFIG_PATH, (text) => setJson(text ?? '', ['guards', mild.id, 'mode'], 'block')),
    }),
  ];
  const ownRules = { ...situation, items: situation.items.filter(({ id }) => id === item.id) };
  const rule = item.kind === 'steering' ? ruleBehind(ownRules, miss, miss.fix) : undefined;
  const enforcer = paired.find(({ id, mode }) => mode === 'block' || config.checks.has(id));
  // Against harm, a rule that often fails is still better than nothing.
  const isNeeded = !enforcer && (doesHarm(miss) || SAFETY.test(rule?.meant ?? '') || forbidsHarm(rule?.meant ?? ''));
  if (!rule || isNeeded || !standsAlone(situation, rule) || !(await changeable(situation))(item))
    return escalation ?? [];
  const dropping = removal(situation, [rule], {
    ...about,
    name: amendmentName('drop', `${item.id} ${rule.meant}`),
    title: `Remove the rule at ${placeOf(rule)}`,
    reason: enforcer
      ? `${enforcer.id} catches miss #${miss.id}, and tells the agent when it matters.`
      : `Miss #${miss.id} has happened ${counted(miss.times, 'time')}, and each rule takes attention from the others.`,
  });
  return [...(escalation ?? []), ...dropping];
}

export async function allLastResorts(situation: Situation): Promise<Proposal[]> {
  const items = new Map(situation.items.map((item) => [item.id, item]));
  const all = situation.log.misses.flatMap((miss) =>
    miss.mechanisms.flatMap(({ item }) => items.get(item) ?? []).map((item) => lastResorts(situation, item, miss)),
  );
  return (await Promise.all(all)).flat();
}
