// Which proposals there are, and finding one again.
import { MisslogError } from '../project/errors';
import { pace } from '../project/pace';
import { allLastResorts } from './amending/failing-rule';
import { SIGNS } from './amending/signs';
import { proposeFromFeedback } from './feedback/learning';
import { proposeForMemories } from './for-memory';
import { proposeForMiss } from './for-miss';
import { nameOfRule, proposeForRules } from './for-rules';
import { findNarrowing } from './narrowing/narrowing';
import { proposePromotions } from './promotion';
import type { MaybeProven } from './proof';
import { nameIn, type Proposal } from './proposal';
import type { Situation } from './situation';
import { isMissedSince, isRejected, mechanismsOf, rejectedAt, ripeMisses } from './standing';
import { findEnding } from './trying-without/end';
import { findAbsence } from './trying-without/start';

/** A long hand-kept log may have hundreds of repeats. The rest come up as these are decided. */
const MAX_MISSES = 50;

/** Gives proposals among which is the one of that name, if there is one. */
type Finder = (situation: Situation, name: string) => Promise<readonly Proposal[]> | readonly Proposal[];

/** By the prefix of a proposal's name. */
const FINDERS = new Map<string, Finder>([
  ['rule', (situation, name) => proposeForRules(situation, (rule) => nameOfRule(rule) === name)],
  ['narrow', findNarrowing],
  ['without', findAbsence],
  ['back', findEnding],
  ['leave', findEnding],
  ['memory', proposeForMemories],
  ['everywhere', proposePromotions],
  ['learned', proposeFromFeedback],
  ['escalate', allLastResorts],
  ['drop', allLastResorts],
  ...SIGNS.map(({ prefix, find }): [string, Finder] => [
    prefix,
    async (situation) => (await find(situation)).flatMap(({ proposals }) => proposals),
  ]),
]);

/** For the misses that are due, feedback in flows, the rules to promote, and every written rule that a guard can enforce. */
export async function allProposals(situation: Situation, signal?: AbortSignal): Promise<Proposal[]> {
  const pause = pace(signal);
  // A row cannot be cited or edited until a merge is mended.
  const due = situation.log.problems.some(({ repair }) => repair)
    ? []
    : ripeMisses(situation, situation.log.misses).slice(0, MAX_MISSES);
  const forMisses: Proposal[] = [];
  for (const miss of due) {
    await pause();
    const proposal = await proposeForMiss(situation, miss);
    if (proposal) forMisses.push(proposal);
  }
  await pause();
  const guardsOf = ({ guards }: Proposal) => guards.map(([, guard]) => JSON.stringify({ ...guard, fix: '', mode: '' }));
  const drafted = new Set(forMisses.flatMap(guardsOf));
  const forRules = (await proposeForRules(situation)).filter(
    (each) => !guardsOf(each).every((guard) => drafted.has(guard)),
  );
  const learned = (await proposeFromFeedback(situation)).filter((each) => !isRejected(situation, each));
  return [
    ...forMisses,
    ...learned,
    ...(await proposeForMemories(situation)),
    ...(await proposePromotions(situation)),
    ...forRules,
  ];
}

/** A written rule is due once agents are seen to have broken it. Those lead, and the unbroken ones are only on offer. */
export function sortOut<Each extends MaybeProven>(
  situation: Situation,
  proposals: readonly Each[],
): { due: Each[]; onOffer: Each[] } {
  const breaches = ({ proof }: Each) => proof?.calls.caught ?? 0;
  const rules = proposals
    .filter((each) => each.enforces && each.proof && breaches(each) > rejectedAt(situation, each.words))
    .sort((a, b) => breaches(b) - breaches(a));
  return {
    due: [...rules.filter((each) => breaches(each) > 0), ...proposals.filter(({ enforces }) => !enforces)],
    onOffer: rules.filter((each) => breaches(each) === 0),
  };
}

export class ChangedProposalError extends MisslogError {
  constructor(
    readonly now: Proposal,
    id: string,
  ) {
    super(`The proposal ${id} has changed since it was drafted. Read it again: it is now ${now.id}.`);
  }
}

/** By its id, or by its name alone. A miss that is named gets one whether it is due or not. */
export async function findProposal(situation: Situation, id: string): Promise<Proposal> {
  const name = nameIn(id);
  const proposal = await (/^\d/.test(name)
    ? proposeForNumber(situation, Number(name))
    : proposeForName(situation, name));
  if (!proposal) throw new MisslogError(`There is no proposal "${id}". "misslog propose" lists them.`);
  if (![name, proposal.id].includes(id.replace(/^#/, ''))) throw new ChangedProposalError(proposal, id);
  return proposal;
}

async function proposeForName(situation: Situation, name: string): Promise<Proposal | undefined> {
  const proposals = await FINDERS.get(name.split('-')[0] ?? '')?.(situation, name);
  return proposals?.find((each) => each.name === name);
}

async function proposeForNumber(situation: Situation, id: number): Promise<Proposal> {
  const miss = situation.log.misses.find((each) => each.id === id);
  if (!miss) throw new MisslogError(`There is no miss #${id} in the log.`);
  const [mechanism] = mechanismsOf(situation, miss);
  const proposal = mechanism && !isMissedSince(situation, miss) ? undefined : await proposeForMiss(situation, miss);
  if (!proposal) throw new MisslogError(`Miss #${id} already has a mechanism: ${mechanism}.`);
  return proposal;
}
