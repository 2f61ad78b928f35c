// For a guard that is marked wrong or often overridden: the proposal that lets those calls pass.
import type { Guard } from '../../guards/schema';
import { setJson } from '../../project/jsonc-edit';
import { planFile } from '../../project/plan';
import { CONFIG_PATH } from '../../project/project';
import { counted, listed, oneLine } from '../../project/wording';
import { Past } from '../../replay/past';
import { amend, amendmentName } from '../amendment';
import type { Proposal } from '../proposal';
import type { Situation } from '../situation';
import type { Case } from './case';
import { pastCases } from './past-cases';
import { searchNarrowing } from './search';
import { writeStep } from './step';

/** To allow a call once says that it was fine this time. This many say something about the guard. */
export const OFTEN_OVERRIDDEN = 3;
/** The search grows with their square. Earlier ones come up once these pass. */
const MAX_WRONG = 30;

export interface Narrowing {
  /** The overridden calls that the guard still catches. */
  readonly overridden: number;
  /** How many of them the proposal lets pass. With none, it at most makes the guard warn. */
  readonly passing: number;
  /** What was found, in a sentence or two. */
  readonly reason: string;
  readonly proposal?: Proposal;
}

/** Undefined where the guard catches no call that was marked wrong, and too few that were allowed. */
export async function narrowingOf(
  situation: Situation,
  id: string,
  signal?: AbortSignal,
): Promise<Narrowing | undefined> {
  const { project, index, config, events } = situation;
  const guard = config.guards.get(id);
  const overrides = events.filter((event) => event.type === 'allowed').filter(({ item }) => item === id);
  if (!guard || guard.mode === 'off') return undefined;
  if (overrides.length < OFTEN_OVERRIDDEN && !overrides.some(({ wrong }) => wrong)) return undefined;
  // To approve a narrowing is to accept the whole guard.
  if (situation.items.some((item) => item.id === id && item.waiting))
    return {
      overridden: overrides.length,
      passing: 0,
      reason: `A change to ${id} waits for you. Accept it or take it back first.`,
    };
  const past = new Past(project, index, signal);
  try {
    const { wrong, kept } = sortCases(await pastCases(past, id, guard, events));
    return wrong.length > 0 ? await narrow(situation, past, [id, guard], wrong.slice(-MAX_WRONG), kept) : undefined;
  } finally {
    past.objects.close();
  }
}

export async function findNarrowing(situation: Situation, name: string): Promise<Proposal[]> {
  const id = [...situation.config.guards.keys()].find((each) => amendmentName('narrow', each) === name);
  const narrowing = id === undefined ? undefined : await narrowingOf(situation, id);
  return narrowing?.proposal ? [narrowing.proposal] : [];
}

/** A repeat of an overridden call is neither: the same call again, or the same finding in its turn or after it. */
function sortCases(cases: readonly Case[]): { wrong: Case[]; kept: Case[] } {
  const isOften = cases.filter(({ override }) => override).length >= OFTEN_OVERRIDDEN;
  const wrong = cases.filter(({ override }) => override === 'wrong' || (override && isOften));
  const repeats = (each: Case, first: Case) => {
    const isAlike = each.likeness !== undefined && each.likeness === first.likeness;
    if (!each.link || each.link.session !== first.link?.session) return isAlike && first.override === 'wrong';
    const isRetry = each.at >= first.at || each.link.turn === first.link.turn;
    return isAlike || (isRetry && JSON.stringify(each.findings) === JSON.stringify(first.findings));
  };
  return { wrong, kept: cases.filter((each) => !wrong.some((first) => each === first || repeats(each, first))) };
}

async function narrow(
  { project }: Situation,
  past: Past,
  [id, guard]: [string, Guard],
  wrong: readonly Case[],
  kept: readonly Case[],
): Promise<Narrowing> {
  const { steps, passing } = await searchNarrowing(past, guard, wrong, kept);
  const calls = wrong.length === 1 ? 'the overridden call' : `the ${wrong.length} overridden calls`;
  const rest =
    kept.length > 0 ? `the ${kept.length > 1 ? counted(kept.length, 'other past call') : 'one other past call'}` : '';
  const some = passing.length < wrong.length ? `${passing.length} of ` : '';
  const reason =
    steps.length > 0
      ? `Tried with the guard itself, this lets ${some}${calls} pass. ${rest ? `It still catches ${rest}.` : 'It has no other past catch to be tried on.'}`
      : `No narrowing was found that lets ${calls} pass and still catches ${rest && `${rest} and `}what the guard is for.`;
  const found = { overridden: wrong.length, passing: passing.length, reason };
  if (steps.length === 0 && guard.mode !== 'block') return found;

  const write = (text: string) =>
    steps.length > 0
      ? steps.reduce((json, [before, step]) => writeStep(json, id, before, step), text)
      : setJson(text, ['guards', id, 'mode'], 'warn');
  const passes = listed(steps.map(([, step]) => step.passes));
  const shown = (label: string) => (each: Case) => ({ at: each.at, link: each.link, text: `${label}: ${each.text}` });
  const untraced = [...wrong, ...kept].filter(({ link }) => link?.turn === undefined).length;
  const proposal = amend({
    name: amendmentName('narrow', id),
    title: steps.length > 0 ? `Narrow ${id} to let ${oneLine(passes, 100)} pass` : `Make ${id} warn`,
    change: 'refine',
    route: 'check',
    reason,
    items: [id],
    edits: planFile(project, CONFIG_PATH, (text) => text && write(text)),
    times: wrong.length,
    evidence: [
      ...passing.map(shown('will pass')),
      ...wrong.filter((each) => !passing.includes(each)).map(shown('overridden, still caught')),
      ...kept.toReversed().map(shown('still caught')),
    ],
    notes: [
      steps.length > 0 ? `It gives up ${passes}.` : 'A guard that warns refuses nothing, also where it is right.',
      ...(untraced > 0
        ? [`${counted(untraced, 'call is', 'calls are')} in no transcript, so the guard's own message was used.`]
        : []),
    ],
  });
  return { ...found, proposal };
}
