import { readOverview } from '../../overview/overview';
import { MisslogError } from '../../project/errors';
import { git } from '../../project/git';
import { answerQuestion } from '../../proposals/answer';
import { approve, reject } from '../../proposals/decide';
import { causeOf } from '../../proposals/evidence';
import { type Proven, proveOne } from '../../proposals/proof';
import type { Proposal } from '../../proposals/proposal';
import { ChangedProposalError, findProposal } from '../../proposals/proposals';
import { placeOf } from '../../rules/written-rules';
import { type CommandContext, refuseUnsaved } from '../commands/command-context';
import { pickOrType } from '../commands/pick-or-type';
import { pick } from '../display/ask';
import { offerUndo, pathsOf } from '../plans/plan-commands';
import type { State } from '../workspace/repository';
import { evidencePage } from './evidence-page';
import { withReplayProgress } from './replay-progress';

export async function openProposal(context: CommandContext): Promise<void> {
  const proposal = await chooseProposal(context);
  if (!proposal) return;
  const asks = proposal.question && context.repository.project.trusted;
  await showProposal(context, asks && (await askQuestion(context, proposal)) === 'answered' ? proposal.name : proposal);
}

/** In place of any earlier diff of it. One that is given by its name is drafted as it is now. */
export async function showProposal(
  { repository, preview, workspace }: CommandContext,
  given: string | Proposal,
): Promise<void> {
  const state = await repository.current();
  const proposal = await proven(state, typeof given === 'string' ? await findProposal(state, given) : given);
  const [project, about] = [
    workspace.repositories.length > 1 ? ` in ${repository.name}` : '',
    proposal.miss ? ` for #${proposal.name}` : proposal.enforces ? ` for ${placeOf(proposal.enforces)}` : '',
  ];
  const target = { repository, proposal: proposal.id, isRead: true };
  const plan = await proposal.plan();
  await preview.show(
    `Proposal${about}${project}: ${proposal.title}`,
    plan,
    target,
    evidencePage(repository, proposal, plan),
  );
}

export async function approveProposal(context: CommandContext): Promise<void> {
  const { repository, preview, host, messages } = context;
  const { project, sessions } = repository;
  const chosen = await chooseProposal(context);
  if (!chosen) return;
  // An answer makes another proposal, which is shown first.
  const outcome = chosen.question && !context.isRead ? await askQuestion(context, chosen) : 'declined';
  if (outcome !== 'declined') return outcome && showProposal(context, chosen.name);
  refuseUnsaved(repository, pathsOf(await chosen.plan()));
  const id = context.proposal ?? chosen.id;
  try {
    const afresh = async () => findProposal(await readOverview(project, undefined, undefined, sessions.index), id);
    const { plan } = await approve(project, host, afresh);
    await preview.close({ repository, proposal: id });
    offerUndo(context, `Approved: ${plan.title}.`, plan, plan.notes);
  } catch (error) {
    if (!(error instanceof ChangedProposalError)) throw error;
    await repository.refresh('harness');
    await showProposal(context, chosen.name);
    messages.inform('A file has changed since this was drafted, so nothing was written. This is the new draft.');
  }
}

export async function rejectProposal(context: CommandContext): Promise<void> {
  const { repository, preview, messages } = context;
  const proposal = await chooseProposal(context);
  if (!proposal) return;
  reject(repository.project, proposal, proposal.enforces && (await proven(await repository.current(), proposal)).proof);
  await preview.close({ repository, proposal: proposal.id });
  messages.mention('Rejected. It comes back only with more evidence.');
}

export async function openCommit({ repository, documents, text: commit = '' }: CommandContext): Promise<void> {
  if (!/^[\da-f]+$/.test(commit)) throw new MisslogError('Choose a commit under a proposal.');
  await documents.show(
    `${commit.slice(0, 8)}.diff`,
    await git(repository.project, ['show', '--no-ext-diff', '--no-color', commit]),
  );
}

/** Undefined where the person went away. */
export async function askQuestion(
  { repository }: CommandContext,
  proposal: Proposal,
): Promise<'answered' | 'declined' | undefined> {
  const { text = '', options = [] } = proposal.question ?? {};
  const answer = await pickOrType(causeOf(proposal), text, options, 'None: a written rule will do');
  if (answer === undefined || answer === null) return answer === null ? 'declined' : undefined;
  await answerQuestion(await repository.current(), proposal, answer);
  return 'answered';
}

/** The one that was clicked, as it is now. From the palette, the person is asked. */
export async function chooseProposal({ repository, proposal, miss }: CommandContext): Promise<Proposal | undefined> {
  const state = await repository.current();
  const given = proposal ?? miss?.toString();
  if (given !== undefined) {
    return findProposal(state, given).catch((error: unknown) => {
      if (error instanceof ChangedProposalError) return error.now;
      throw error;
    });
  }
  const { due, onOffer } = state.proposals;
  const items = [...due, ...onOffer].map((each) => ({
    label: each.title,
    detail: causeOf(each),
    each,
  }));
  if (items.length === 0)
    throw new MisslogError('There are no proposals. One comes when a miss happens again, or was costly.');
  return (await pick(items, { placeHolder: 'Which proposal?', matchOnDetail: true }))?.each;
}

function proven(state: State, proposal: Proposal): Promise<Proven> {
  return withReplayProgress(undefined, (options) => proveOne(state, proposal, options));
}
