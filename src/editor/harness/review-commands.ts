import * as vscode from 'vscode';
import { MisslogError } from '../../project/errors';
import { dismissChurn } from '../../review/churn';
import { noteReview } from '../../review/reminder';
import type { CommandContext } from '../commands/command-context';
import { execute, pickRow } from '../commands/pick-row';
import { openAt } from '../display/rows';
import { showProposal } from '../proposals/proposal-commands';
import { evidenceRow } from './review-rows';

const DISMISS = { label: 'Dismiss', description: 'It comes back with the next fix' };

export async function reviewHarness({ repository }: CommandContext): Promise<void> {
  await vscode.commands.executeCommand('misslog.harness.focus');
  // Half of the sessions would give other verdicts.
  await repository.refresh('harness');
  await repository.sessions.settled();
  await repository.review.run(await repository.current());
  noteReview(repository.project);
  await repository.refresh();
}

export function closeReview({ repository }: CommandContext): void {
  repository.review.close();
}

export async function actOnVerdict(context: CommandContext): Promise<void> {
  const { repository, item } = context;
  const verdict = repository.review.latest?.verdicts.find((each) => each.item === item);
  if (!verdict) throw new MisslogError('Choose a verdict under Review, in the Harness view.');
  const { action, evidence } = verdict;
  if (action.kind === 'proposal') await showProposal(context, action.proposal);
  else if (action.kind === 'plant') await vscode.commands.executeCommand('misslog.plantBug', { repository, item });
  else if (action.kind === 'edit') await execute(openAt(repository, action.path, action.line));
  else {
    const rows = [
      ...evidence.map((each) => evidenceRow(repository, each)),
      ...(action.kind === 'history' ? [DISMISS] : []),
    ];
    if ((await pickRow(`${verdict.item}: ${action.title}`, rows)) !== DISMISS) return;
    dismissChurn(repository.project, [verdict]);
    await repository.refresh();
  }
}
