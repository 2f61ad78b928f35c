import * as vscode from 'vscode';
import { agentById } from '../../agents/agents';
import { dayOf } from '../../project/dates';
import { counted, oneLine } from '../../project/wording';
import { causeOf, evidenceOf } from '../../proposals/evidence';
import type { MaybeProven, Proof } from '../../proposals/proof';
import type { Evidence } from '../../proposals/proposal';
import { hover } from '../display/annotations';
import { details, openAt, openSession, type Row } from '../display/rows';
import type { Repository } from '../workspace/repository';

const SHOWN_CATCHES = 200;

export function proposalRow(repository: Repository, proposal: MaybeProven): Row {
  const { id, name, title, miss, enforces, route, question, proof } = proposal;
  const target = { repository, proposal: id };
  const broken = proof?.calls.caught ? `Broken ${proof.calls.caught}×: ` : '';
  const catches = proof?.catches ?? [];
  const { None, Collapsed } = vscode.TreeItemCollapsibleState;
  return {
    id: `${name} ${catches.length > 0}`,
    label: enforces ? `${broken}${oneLine(enforces.meant)}` : oneLine(title),
    description: details(
      enforces ? enforces.item.path : miss && `for #${miss.id}`,
      question ? 'one question' : route,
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

/** Opens its exchange, its commit or its line. */
export function openEvidence(repository: Repository, evidence: Omit<Evidence, 'text'>): vscode.Command | undefined {
  const { at, link, commit, path, line = 1 } = evidence;
  if (link) return openSession(repository, link.turn ? link : { ...link, at: at ? Date.parse(at) : undefined });
  if (commit) return { title: 'Open Commit', command: 'misslog.openCommit', arguments: [{ repository, text: commit }] };
  return path ? openAt(repository, path, line) : undefined;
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
    command: openEvidence(repository, caught),
  };
}
