import { changeWithConsent } from '../changes/journal';
import { acceptChecks } from '../config/accept';
import { recordEvents } from '../history/history';
import { dayOf } from '../project/dates';
import { messageOf, MisslogError } from '../project/errors';
import type { Plan } from '../project/plan';
import { type Project, requireTrust } from '../project/project';
import type { Host } from '../setup/runtime';
import { equipClone } from '../setup/set-up';
import { rememberRule } from './promotion';
import type { Proof } from './proof';
import type { Proposal } from './proposal';

/** Finds a proposal afresh under the write lock, so that what is applied is what its id stood for. */
export function approve(
  project: Project,
  host: Host,
  findProposal: () => Promise<Proposal>,
): Promise<{ proposal: Proposal; plan: Plan }> {
  return changeWithConsent(project, async (apply) => {
    const proposal = await findProposal();
    const plan = await proposal.plan();
    if (plan.edits.some(({ isWiring }) => isWiring)) await equipClone(project, host);
    await apply(plan);
    await noteApproval(project, proposal).catch((error: unknown) => {
      throw new MisslogError(
        `The files were changed, but the approval could not be noted, so undo it with "misslog undo ${proposal.name}". ${messageOf(error)}`,
      );
    });
    return { proposal, plan };
  });
}

async function noteApproval(project: Project, proposal: Proposal): Promise<void> {
  if (proposal.draft) await acceptChecks(project, proposal.items);
  const seenThatDay = proposal.miss?.seen.filter((day) => day === dayOf()).length ?? 0;
  recordEvents(
    project,
    proposal.items.map((item) => ({ type: 'approved', item, what: proposal.words, seenThatDay })),
  );
  await rememberRule(project, proposal);
  await proposal.onApproved?.();
}

/** It comes back only with more evidence than it has now: another occurrence, repository or catch. */
export function reject(project: Project, { words, times }: Proposal, proof?: Proof): void {
  requireTrust(project);
  recordEvents(project, [{ type: 'rejected', what: words, times: times ?? proof?.calls.caught ?? 0 }]);
}
