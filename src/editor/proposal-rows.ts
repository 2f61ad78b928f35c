import * as vscode from 'vscode';
import { agentById } from '../agents/agents';
import { dayOf } from '../project/dates';
import { counted, oneLine } from '../project/wording';
import { causeOf, evidenceOf } from '../proposals/evidence';
import type { MaybeProven, Proof } from '../proposals/proof';
import { hover } from './plain-text';
import { details, openSession, type Row } from './project-tree';
import type { Repository } from './repository';

const SHOWN_CATCHES = 200;

export function proposalRow(repository: Repository, proposal: MaybeProven): Row {
  const { id, name, title, miss, enforces, draft, question, proof } = proposal;
  const target = { repository, proposal: id };
  const broken = proof?.calls.caught ? `Broken ${proof.calls.caught}×: ` : '';
  const catches = proof?.catches ?? [];
  const { None, Collapsed } = vscode.TreeItemCollapsibleState;
  return {
    id: `${name} ${catches.length > 0}`,
    label: enforces ? `${broken}${oneLine(enforces.meant)}` : oneLine(title),
    description: details(
      enforces ? enforces.item.path : miss && `for #${miss.id}`,
      question ? 'one question' : draft.route,
      proof?.catchesItsMiss === false && 'does not catch its miss',
    ),
    tooltip: hover(title, ...(proof ? evidenceOf({ ...proposal, proof }).flat() : [causeOf(proposal)])),
    iconPath: new vscode.ThemeIcon(
      question ? 'question' : 'lightbulb',
      new vscode.ThemeColor('editorLightBulb.foreground'),
    ),
    command: { title: 'Open Proposal', command: 'misslog.openProposal', arguments: [target] },
    contextValue: 'proposal',
    target,
    collapsibleState: catches.length > 0 ? Collapsed : None,
    children: () => [
      ...catches.slice(0, SHOWN_CATCHES).map((each) => catchRow(repository, each)),
      ...(catches.length > SHOWN_CATCHES ? [{ label: `and ${counted(catches.length - SHOWN_CATCHES, 'other')}` }] : []),
    ],
  };
}

/** Opens the turn or the commit that a guard would have caught. */
export function openCatch(repository: Repository, { link, commit }: Proof['catches'][number]): vscode.Command {
  return link
    ? openSession(repository, link)
    : { title: 'Open Commit', command: 'misslog.openCommit', arguments: [{ repository, text: commit }] };
}

function catchRow(repository: Repository, caught: Proof['catches'][number]): Row {
  const { summary, message, at, link, isLogged } = caught;
  const about = details(
    isLogged && 'a logged case',
    link ? agentById(link.agent)?.name : 'a commit',
    dayOf(new Date(at)),
  );
  return {
    label: oneLine(summary, 200),
    description: about,
    tooltip: hover(about, summary, message),
    iconPath: new vscode.ThemeIcon(isLogged ? 'pass' : link ? 'terminal' : 'git-commit'),
    command: openCatch(repository, caught),
  };
}
