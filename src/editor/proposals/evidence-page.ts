import type * as vscode from 'vscode';
import type { Plan } from '../../project/plan';
import { oneLine } from '../../project/wording';
import { describeEvidence, evidenceOf, sightingsOf } from '../../proposals/evidence';
import type { Proven } from '../../proposals/proof';
import type { Target } from '../commands/command-context';
import { visible } from '../display/plain-text';
import type { Repository } from '../workspace/repository';
import { openEvidence } from './proposal-rows';

const SHOWN_CATCHES = 10;
const NO_EDITS = 'No file has to change, so approving only notes your decision.';

/** Plain text that stands beside a diff. A line with a command is a link. */
export type Page = readonly { readonly text: string; readonly command?: vscode.Command }[];

export function evidencePage(repository: Repository, proposal: Proven, { edits }: Plan): Page {
  const { id, title, question, options } = proposal;
  const [lead, rest] = evidenceOf(proposal);
  const sightings = sightingsOf(proposal);
  const [shown, hidden] = [sightings.slice(0, SHOWN_CATCHES), sightings.length - SHOWN_CATCHES];
  const link = (tooltip: string, command: string, more?: Partial<Target>) => ({
    title: tooltip,
    command,
    arguments: [{ repository, proposal: id, ...more }],
  });
  // The diff does not wrap the config's lines, and these are its longest.
  const told = [...new Set(proposal.guards.flatMap(([, { fix }]) => (fix ? `The guard tells the agent: ${fix}` : [])))];
  const view = proposal.draft ? 'Misses' : 'Harness';
  const paragraphs = [
    ...[title, ...lead].map((text) => [line('', text)]),
    [
      ...shown.map((each) => line('- ', describeEvidence(each), openEvidence(repository, each))),
      ...(hidden > 0 ? [line('  ', `and ${hidden} more, under its row in the ${view} view`)] : []),
    ],
    ...[...told, ...rest, edits.length === 0 ? NO_EDITS : ''].map((text) => [line('', text)]),
    question ? [line('? ', question.text, link('Answer', 'misslog.openProposal'))] : [],
    ...options.map(({ id: option, label, cost, chosen }) => [
      chosen ? line('● ', label) : line('○ ', label, link('Choose This', 'misslog.editProposal', { option })),
      line('  ', cost),
    ]),
  ];
  return paragraphs.filter(([first]) => first?.text).flatMap((lines) => [...lines, { text: '' }]);
}

function line(mark: string, text: string, command?: vscode.Command): Page[number] {
  return { text: mark + visible(oneLine(text)), command };
}
