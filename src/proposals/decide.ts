import path from 'node:path';
import { LAUNCHER_PATH } from '../agents/formats/hook-dialect';
import { changeWithConsent } from '../changes/journal';
import { recordEvents } from '../history/history';
import { dayOf } from '../project/dates';
import { MisslogError } from '../project/errors';
import { isFile } from '../project/file-kind';
import type { Plan } from '../project/plan';
import { type Project, requireTrust } from '../project/project';
import type { Proposal } from './proposals';

/** Finds a proposal afresh under the write lock, so that what is applied is what its id stood for. */
export function approve(
  project: Project,
  findProposal: () => Promise<Proposal>,
): Promise<{ proposal: Proposal; plan: Plan }> {
  return changeWithConsent(project, async (apply) => {
    const proposal = await findProposal();
    const plan = proposal.plan();
    if (needsHooks(project, proposal)) {
      throw new MisslogError(
        'A guard works through hooks, and none are installed here. Set Misslog up first ("misslog init").',
      );
    }
    await apply(plan);
    const { what, seen } = proposal.miss;
    const seenThatDay = seen.filter((day) => day === dayOf()).length;
    recordEvents(
      project,
      proposal.items.map((item) => ({ type: 'approved', item, what, seenThatDay })),
    );
    return { proposal, plan };
  });
}

/** Approving a guard that no hook would enforce only looks like protection. */
export function needsHooks(project: Project, { route }: Proposal): boolean {
  return route !== 'guide' && !isFile(path.join(project.root, LAUNCHER_PATH));
}

/** The miss gets no new proposal until it happens again. */
export function reject(project: Project, { miss }: Proposal): void {
  requireTrust(project);
  recordEvents(project, [{ type: 'rejected', what: miss.what, times: miss.times }]);
}
