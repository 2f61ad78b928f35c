import path from 'node:path';
import { predictEffects } from '../effects/predict';
import { consentWatches, judgeConsent } from '../guards/consent-guard';
import { judge, kindOf } from '../guards/guards';
import { type Guard, MODES } from '../guards/schema';
import { messageOf } from '../project/errors';
import type { Finding } from '../project/finding';
import { type Gate, OUR_VOICE, type Verdict } from './gate';

interface Catch {
  readonly mode: Guard['mode'];
  readonly first: Finding;
  readonly others: number;
}

export async function beforeTool({ project, call, rules }: Gate): Promise<Verdict> {
  if (!call.action)
    return { unchecked: ['it could not inspect a tool call, as the agent did not say what it would do'] };
  const guarded = rules.guards.flatMap(([, guard]) => kindOf(guard).watches(guard));
  const watched = [...consentWatches(project), ...guarded.map((base) => path.join(project.root, base))];
  const effects = await predictEffects(call.action, { project, cwd: call.cwd ?? project.root, watched });

  const catches = new Map<string, Catch>();
  const unchecked: string[] = [];
  const note = (mode: Guard['mode'], [first, ...others]: Finding[]) => {
    const earlier = first && catches.get(first.source);
    if (!first || (earlier && MODES.indexOf(earlier.mode) >= MODES.indexOf(mode))) return;
    catches.set(first.source, { mode, first, others: others.length });
  };
  note('block', judgeConsent(project, effects));
  for (const [id, guard] of rules.guards) {
    try {
      note(guard.mode, await judge(id, guard, effects));
    } catch (error) {
      unchecked.push(`the guard "${id}" could not inspect a call: ${messageOf(error)}`);
    }
  }

  const all = [...catches.values()];
  const say = (mode: Guard['mode'], opening: string) => {
    const lines = all.filter((caught) => caught.mode === mode).map(explain);
    return lines.length > 0 ? [`${OUR_VOICE} ${opening}`, ...lines].join('\n') : undefined;
  };
  const block = say('block', 'refused this call.');
  const warning = block ? undefined : say('warn', 'let this call through, with a warning.');
  return { block, toAgent: warning, toPerson: warning, unchecked, caught: all.map(({ first }) => first) };
}

function explain({ first, others }: Catch): string {
  const more = others > 0 ? ` (And ${others} more like it.)` : '';
  return `${first.source}: ${first.message}${more}\nFix: ${first.fix}`;
}
