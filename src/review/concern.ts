import { MisslogError } from '../project/errors';
import type { Sign } from '../proposals/amending/sign';
import type { Proposal } from '../proposals/proposal';
import type { Situation } from '../proposals/situation';
import { isRejected } from '../proposals/standing';
import type { Action, CONCERNS, Judgement } from './verdict';

export interface Concern extends Judgement {
  readonly item: string;
  readonly verdict: (typeof CONCERNS)[number];
}

/** A person who has rejected all that a sign offers has looked at it, and is not asked again without more evidence. */
export function concernsFrom(situation: Situation, verdict: Concern['verdict'], signs: readonly Sign[]): Concern[] {
  return signs.flatMap(({ item, reason, evidence, proposals, line = item.line }) => {
    const action = proposals.length > 0 ? firstOpen(situation, proposals) : editAt(item.path, line);
    return action ? [{ item: item.id, verdict, reason, evidence, action }] : [];
  });
}

export function firstOpen(situation: Situation, proposals: readonly Proposal[]): Action | undefined {
  const open = proposals.find((proposal) => !isRejected(situation, proposal));
  return open && { kind: 'proposal', title: open.title, proposal: open.name };
}

export function editAt(path: string, line: number): Action {
  return { kind: 'edit', title: `Edit ${path}:${line}`, path, line };
}

/** A proposal that cannot be drafted as things stand is not offered. */
export function unlessExpected(error: unknown): undefined {
  if (!(error instanceof MisslogError)) throw error;
  return undefined;
}
