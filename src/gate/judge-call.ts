import { existsSync } from 'node:fs';
import path from 'node:path';
import type { Action } from '../agents/formats/hook-dialect';
import { once } from '../effects/effects';
import { predictEffects, type Prediction } from '../effects/predict';
import { consentWatches, judgeConsent } from '../guards/consent-guard';
import { kindOf } from '../guards/guards';
import { rule, type Rulings } from '../guards/rulings';
import { sessionFile } from '../turns/session-files';
import type { Judging } from './gate';

/** What the guards make of a call that has yet to run. It records nothing. */
export async function judgeCall(
  gate: Judging,
  action: Action,
  cwd: string,
): Promise<Rulings & { effects: Prediction }> {
  const { project, rules, by, isPaused } = gate;
  const guards = isPaused ? [] : rules.guards;
  const watched = once(() => {
    const guarded = new Set(guards.flatMap(([, guard]) => kindOf(guard).watches(guard)));
    return [...consentWatches(project), ...[...guarded].map((base) => path.join(project.root, base))];
  });
  const effects = await predictEffects(action, { project, cwd, watched });

  const { rulings: suspected, unchecked } = await rule(guards, effects);
  const mayBeAllowed = by && suspected.length > 0 && existsSync(sessionFile(project.cloneState, by, 'allowed'));
  const allowed = mayBeAllowed ? (await import('./allowances')).allowedIn(project, by) : [];
  let rulings = suspected.filter(({ source }) => !allowed.includes(source));
  // Only a call that is about to be caught pays for a look at the rest of its turn.
  if (rulings.some((ruling) => ruling.path !== null))
    rulings = await (await import('./in-turn')).confirmInTurn(gate, effects, rulings);
  rulings.unshift(...judgeConsent(project, effects).map((finding) => ({ ...finding, mode: 'block' as const })));
  return { effects, rulings, unchecked };
}
