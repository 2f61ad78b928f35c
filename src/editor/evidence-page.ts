import type * as vscode from 'vscode';
import { describeCatch, evidenceOf } from '../proposals/evidence';
import type { Proven } from '../proposals/proof';
import { openCatch } from './proposal-rows';
import type { Repository } from './repository';

/** The diff editor wraps no lines unless the person has told it to. */
const WIDTH = 76;
const SHOWN_CATCHES = 10;

/** Plain text that opens a diff. A line with a command is a link. */
export type Page = readonly { readonly text: string; readonly command?: vscode.Command }[];

export function evidencePage(repository: Repository, proposal: Proven): Page {
  const { proof, question, options } = proposal;
  const [lead, rest] = evidenceOf(proposal);
  const [shown, hidden] = [proof.catches.slice(0, SHOWN_CATCHES), proof.catches.length - SHOWN_CATCHES];
  const edit = { title: 'Edit', command: 'misslog.editProposal', arguments: [{ repository, proposal: proposal.id }] };
  return [
    ...lead.flatMap((paragraph) => wrapped(paragraph)),
    ...shown.map((each) => ({ text: `  ${describeCatch(each)}`, command: openCatch(repository, each) })),
    ...(hidden > 0 ? [{ text: `  and ${hidden} more, under its row in the Misses view` }] : []),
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
