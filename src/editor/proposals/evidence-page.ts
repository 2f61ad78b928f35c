import type * as vscode from 'vscode';
import { describeEvidence, evidenceOf, sightingsOf } from '../../proposals/evidence';
import type { Proven } from '../../proposals/proof';
import type { Repository } from '../workspace/repository';
import { openEvidence } from './proposal-rows';

/** The diff editor wraps no lines unless the person has told it to. */
const WIDTH = 76;
const SHOWN_CATCHES = 10;

/** Plain text that opens a diff. A line with a command is a link. */
export type Page = readonly { readonly text: string; readonly command?: vscode.Command }[];

export function evidencePage(repository: Repository, proposal: Proven): Page {
  const { question, options } = proposal;
  const [lead, rest] = evidenceOf(proposal);
  const sightings = sightingsOf(proposal);
  const [shown, hidden] = [sightings.slice(0, SHOWN_CATCHES), sightings.length - SHOWN_CATCHES];
  const edit = { title: 'Edit', command: 'misslog.editProposal', arguments: [{ repository, proposal: proposal.id }] };
  return [
    ...lead.flatMap((paragraph) => wrapped(paragraph)),
    ...shown.map((each) => ({ text: `  ${describeEvidence(each)}`, command: openEvidence(repository, each) })),
    ...(hidden > 0
      ? [{ text: `  and ${hidden} more, under its row in the ${proposal.draft ? 'Misses' : 'Harness'} view` }]
      : []),
    ...rest.flatMap((paragraph) => wrapped(paragraph)),
    ...(question || options.length > 0 ? [{ text: '' }] : []),
    ...(question ? [{ text: `? ${question.text}`, command: edit }] : []),
    ...options.flatMap(({ label, cost, chosen }) => [
      { text: `${chosen ? '●' : '○'} ${label}`, command: chosen ? undefined : edit },
      ...wrapped(cost, '  '),
    ]),
  ];
}

function wrapped(paragraph: string, indent = ''): Page {
  const lines = paragraph.match(new RegExp(`\\S.{0,${WIDTH - 1}}(?=\\s|$)|\\S{1,${WIDTH}}`, 'gu')) ?? [];
  return lines.map((line) => ({ text: indent + line }));
}
