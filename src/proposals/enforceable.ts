import { pace } from '../project/pace';
import { rememberedFor } from '../project/remembered';
import { guardsForRule, type WrittenRule, writtenRules } from '../rules/written-rules';
import type { DraftedGuard } from '../steering/drafted-guard';
import { fitGuard } from './fit-config';
import type { Situation } from './situation';

export interface Enforceable {
  readonly rule: WrittenRule;
  readonly guards: readonly DraftedGuard[];
  /** The guard of the config that already does the job. */
  readonly enforcedBy?: string;
}

/** Each sentence of the team's steering that a guard can enforce. A personal rule gets no guard in the team's config. */
export const enforceableRules = rememberedFor(async (situation: Situation): Promise<Enforceable[]> => {
  const { project, config } = situation;
  const found: Enforceable[] = [];
  const pause = pace();
  for (const rule of writtenRules(situation).filter(({ level }) => level === 'team')) {
    await pause();
    const guards = await guardsForRule(project, rule);
    if (guards.length === 0) continue;
    const entries = await Promise.all(guards.map((guard) => fitGuard(project, config, guard, new Set())));
    found.push({
      rule,
      guards,
      enforcedBy: entries.every(({ settings }) => settings.length === 0) ? entries[0]?.id : undefined,
    });
  }
  return found;
});
