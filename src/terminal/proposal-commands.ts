import { undoLatest } from '../changes/undo';
import { findProposal, proposalsOf, readOverview } from '../overview/overview';
import type { Plan } from '../project/plan';
import { counted, oneLine } from '../project/wording';
import { approve, reject } from '../proposals/decide';
import type { Proposal } from '../proposals/proposals';
import type { CommandSpec } from './command';
import { parseMissNumber } from './miss-commands';
import { changedFileLines, filesJson } from './terminal';

export const proposeCommand: CommandSpec = {
  usage: 'propose [miss...]',
  summary: 'show the proposals for repeated and costly misses, or for the misses named',
  example: 'misslog propose 4',
  async run({ project, terminal, args }) {
    const overview = await readOverview(project);
    const planned = (await proposalsOf(overview, args.map(parseMissNumber))).map((proposal) => ({
      proposal,
      plan: proposal.plan(),
    }));
    const describe = ({ proposal: { id, title, miss, route, reason, proof }, plan }: (typeof planned)[number]) => [
      terminal.style('bold', `${id}  ${title}`),
      `For #${miss.id} (${counted(miss.times, 'time')}): ${oneLine(miss.what)}`,
      `Route: ${route}. ${reason}`,
      proof.summary,
      '',
      ...plan.edits.flatMap((edit) => terminal.diffLines(edit)),
      '',
      `misslog approve ${id}    or    misslog reject ${id}`,
      '',
    ];
    const none = [
      'No proposals. One comes when a miss happens again, or was costly.',
      ...overview.log.problems.map((each) => terminal.problemLine(each)),
    ];
    return {
      json: { proposals: planned.map(({ proposal, plan }) => proposalJson(proposal, plan)) },
      lines: planned.length > 0 ? planned.flatMap(describe).slice(0, -1) : none,
    };
  },
};

export const approveCommand: CommandSpec = {
  usage: 'approve <id>',
  summary: 'apply a proposal, and note its mechanism on the row',
  example: 'misslog approve 4-9f3a',
  async run({ project, args: [id = ''] }) {
    const { proposal, plan } = await approve(project, () => findProposal(project, id));
    return {
      json: { proposals: [proposalJson(proposal, plan)] },
      lines: [`Approved: ${proposal.title}`, ...changedFileLines(plan), '"misslog undo" reverses it.'],
    };
  },
};

export const rejectCommand: CommandSpec = {
  usage: 'reject <id>',
  summary: 'put a proposal away until its miss happens again',
  example: 'misslog reject 4-9f3a',
  async run({ project, args: [id = ''] }) {
    const proposal = await findProposal(project, id);
    reject(project, proposal);
    return {
      json: { rejected: proposal.id },
      lines: [`Rejected. #${proposal.miss.id} gets a new proposal if it happens again.`],
    };
  },
};

export const undoCommand: CommandSpec = {
  usage: 'undo',
  summary: 'reverse the latest approval, repair, set-up or uninstall',
  example: 'misslog undo',
  async run({ project }) {
    const plan = await undoLatest(project);
    if (!plan) return { json: { undone: null, files: [] }, lines: ['There is nothing to undo.'], exitCode: 1 };
    return {
      json: { undone: plan.title, files: filesJson(plan) },
      lines: [`Undone: ${plan.title}`, ...changedFileLines(plan)],
    };
  },
};

function proposalJson({ id, miss, title, route, reason, proof, items }: Proposal, plan: Plan): object {
  return { id, misses: [miss.id], title, route, reason, mechanisms: items, files: filesJson(plan), proof };
}
