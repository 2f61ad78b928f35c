// The outcome as feedback: a step whose work is often rerun or abandoned is shown what was accepted.
import { planExample } from '../../flows/scopes/example';
import { exampleFile } from '../../flows/scopes/scope';
import { acceptedAmong } from '../../flows/scopes/outcomes';
import type { Reaction } from '../../flows/stages/reactions';
import { groupBy } from '../../project/group-by';
import { counted } from '../../project/wording';
import { textsOf } from '../amending/sign';
import { amend, amendmentName } from '../amendment';
import type { Proposal } from '../proposal';
import type { Situation } from '../situation';
import type { IsFresh } from './learning';
import { FEWEST_RUNS } from './patterns';

const OFTEN = 1 / 3;
const SETBACKS: Partial<Record<Reaction['action'], string>> = { retry: 'rerun', stop: 'stopped', abandon: 'abandoned' };

export async function proposeExamples(
  situation: Situation,
  reactions: readonly Reaction[],
  isFresh: IsFresh,
): Promise<Proposal[]> {
  const steps = groupBy(reactions, ({ flow, step }) => `${flow}/${step}`);
  const proposals = [...steps].map(async ([key, own]) => {
    const name = amendmentName('learned', `example ${key}`);
    const setbacks = own.filter((reaction) => reaction.action in SETBACKS && isFresh(name, reaction));
    const [runs, all] = [[...new Set(setbacks.map(({ run }) => run))], new Set(own.map(({ run }) => run))];
    const accepted = acceptedAmong(own).at(-1);
    if (!accepted || runs.length < Math.max(FEWEST_RUNS, OFTEN * all.size) || textsOf(situation)(exampleFile(accepted)))
      return [];
    // One that is too long, or gone, makes no example.
    const plan = await planExample(situation.project, accepted, name).catch(() => undefined);
    if (!plan) return [];
    return amend({
      name,
      title: plan.title,
      change: 'append',
      route: 'guide',
      reason: `Its work was rerun or abandoned in ${runs.length} of ${counted(all.size, 'run')}. This is the latest that was accepted.`,
      items: [exampleFile(accepted)],
      edits: plan.edits,
      evidence: [...setbacks, accepted].map(({ at, run, action }) => ({
        at,
        text: `${key}, run ${run}: ${SETBACKS[action] ?? 'accepted'}`,
      })),
      times: runs.length,
    });
  });
  return (await Promise.all(proposals)).flat();
}
