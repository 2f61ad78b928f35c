import { undo, undoable } from '../changes/undo';
import { undoLearned } from '../flows/scopes/learned';
import { MisslogError } from '../project/errors';
import { approve, reject } from '../proposals/decide';
import { findProposal } from '../proposals/proposals';
import { command } from './command';
import { filesJson } from './json';
import { changedFileLines, columns } from './lines';
import { proposalJson, proveAloud, situationOf } from './proposal-output';

export const approveCommand = command({
  usage: 'approve <id>',
  summary: 'apply a proposal, install the hooks that it needs, and note it on the row',
  example: 'misslog approve 4-9f3a',
  async run(invocation) {
    const { project, host, args } = invocation;
    const situation = await situationOf(invocation);
    const [proven] = await proveAloud(invocation, situation, [await findProposal(situation, args[0] ?? '')]);
    const { proposal, plan } = await approve(project, host, async () =>
      findProposal(await situationOf(invocation, situation.index), proven?.id ?? ''),
    );
    return {
      json: { proposals: [proposalJson({ ...proposal, proof: proven?.proof }, plan)] },
      lines: [
        `Approved: ${proposal.title}`,
        ...changedFileLines(plan),
        ...(plan.notes ?? []),
        `"misslog undo ${proposal.name}" reverses it.`,
      ],
    };
  },
});

export const rejectCommand = command({
  usage: 'reject <id>',
  summary: 'put a proposal away until there is new evidence',
  example: 'misslog reject 4-9f3a',
  async run(invocation) {
    const situation = await situationOf(invocation);
    const proposal = await findProposal(situation, invocation.args[0] ?? '');
    const [proven] = proposal.enforces ? await proveAloud(invocation, situation, [proposal]) : [];
    reject(invocation.project, proposal, proven?.proof);
    return { json: { rejected: proposal.id }, lines: ['Rejected. It comes back only if it happens again.'] };
  },
});

export const undoCommand = command({
  usage: 'undo [approval]',
  summary: 'reverse the latest change, or an earlier approval by its miss, proposal or mechanism',
  options: { '--list': 'show what can be undone' },
  example: 'misslog undo 4',
  async run({ project, args: [name], options }) {
    const plans = undoable(project);
    if (options.list) {
      const rows = plans.map(({ names = [], title }) => ({ name: names[0] ?? null, title }));
      return { json: { undoable: rows }, lines: columns(rows.map((row) => [row.name ?? '', row.title])) };
    }
    const named = name === undefined ? undefined : plans.find(({ names }) => names?.includes(name.replace(/^#/, '')));
    if (name !== undefined && !named && !name.startsWith('learned-'))
      throw new MisslogError(`No approval goes by "${name}". "misslog undo --list" shows them.`);
    const plan = await (name?.startsWith('learned-')
      ? undoLearned(project, name, named?.id)
      : undo(project, named?.id));
    if (!plan) return { json: { undone: null, files: [] }, lines: ['There is nothing to undo.'], exitCode: 1 };
    return {
      json: { undone: plan.title, files: filesJson(plan) },
      lines: [`Undone: ${plan.title}`, ...changedFileLines(plan), ...(plan.notes ?? [])],
    };
  },
});
