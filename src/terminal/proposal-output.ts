import { readOverview } from '../overview/overview';
import { messageOf, MisslogError } from '../project/errors';
import type { Plan } from '../project/plan';
import { describeEvidence, evidenceOf, sightingsOf } from '../proposals/evidence';
import { type MaybeProven, prove, type Proven } from '../proposals/proof';
import type { Proposal } from '../proposals/proposal';
import type { Situation } from '../proposals/situation';
import { openIndex } from '../sessions/read-sessions';
import type { SessionIndex } from '../sessions/session-index';
import type { Invocation } from './command';
import { filesJson } from './json';
import { editLines, type Line, toned } from './lines';

const SHOWN_CATCHES = 8;

export function situationOf({ project, signal }: Invocation, index?: SessionIndex): Promise<Situation> {
  return readOverview(project, undefined, undefined, index ?? openIndex(project, { signal }));
}

export function proveAloud(
  { terminal, signal }: Invocation,
  situation: Situation,
  proposals: readonly Proposal[],
): Promise<Proven[]> {
  return terminal.withProgress('Replaying past sessions and commits', (onProgress) =>
    prove(situation, proposals, { signal, onProgress }),
  );
}

/** One proposal that cannot be applied does not hide the others. */
export async function showProposal(proposal: Proven): Promise<{ json: object; lines: Line[] }> {
  const { id, name, title, question, options } = proposal;
  const { plan, problem } = await proposal.plan().then(
    (planned) => ({ plan: planned, problem: undefined }),
    (error: unknown) => {
      if (!(error instanceof MisslogError)) throw error;
      return { plan: { title, edits: [] }, problem: messageOf(error) };
    },
  );
  const [lead, rest] = evidenceOf(proposal);
  const sightings = sightingsOf(proposal);
  const hidden = sightings.length - SHOWN_CATCHES;
  const wiring = plan.edits.filter(({ isWiring }) => isWiring).map(({ path }) => path);
  const lines = [
    toned('bold', `${id}  ${title}`),
    ...lead,
    ...sightings.slice(0, SHOWN_CATCHES).map((each) => toned('dim', `  ${describeEvidence(each)}`)),
    ...(hidden > 0 ? [toned('dim', `  and ${hidden} more, which --json lists`)] : []),
    ...rest,
    '',
    ...(problem ? [toned('red', problem)] : []),
    ...editLines(plan.edits.filter(({ isWiring }) => !isWiring)),
    ...(wiring.length > 0 ? [`It also installs the hooks, in ${wiring.join(', ')}.`] : []),
    '',
    ...(question
      ? [
          toned('yellow', question.text),
          ...question.options.map((option) => `  ${option}`),
          `  misslog propose ${name} --answer "…"`,
          '',
        ]
      : []),
    ...options.map(
      ({ id: option, label, cost, chosen }) =>
        `${chosen ? '●' : '○'} ${label}${chosen ? '' : ` (--choose ${option})`}. ${cost}`,
    ),
    `misslog approve ${id}    or    misslog reject ${id}`,
  ];
  return { json: { ...proposalJson(proposal, plan), problem }, lines };
}

export function proposalJson(proposal: MaybeProven, plan: Plan): object {
  const { id, miss, enforces, title, route, reason, evidence, change, items, proof, question, options, notes, loaded } =
    proposal;
  return {
    id,
    misses: miss ? [miss.id] : [],
    rule: enforces && { path: enforces.item.path, line: enforces.line, text: enforces.text },
    title,
    route,
    reason,
    evidence,
    change,
    mechanisms: items,
    files: filesJson(plan),
    proof,
    question,
    options,
    notes,
    alwaysLoaded: loaded && { before: loaded.before, after: loaded.after, budget: loaded.budget },
  };
}
