import * as vscode from 'vscode';
import type { Miss } from '../../misses/entries';
import { counted, oneLine } from '../../project/wording';
import { hover } from '../display/annotations';
import type { ViewContent } from '../display/project-tree';
import { details, group, openAt, type Row } from '../display/rows';
import { proposalRow } from '../proposals/proposal-rows';
import type { Repository, State } from '../workspace/repository';
import { inboxRows } from './inbox-rows';

export const MISSES_VIEW: ViewContent = {
  whenEmpty: 'No miss is logged yet',
  parts: ['proposals', 'inbox'],

  rowsOf(repository, { proposals, log, inbox }) {
    const errors = log.problems
      .filter(({ severity }) => severity === 'error')
      .map(({ message, line }) => ({
        label: message,
        iconPath: new vscode.ThemeIcon('error', new vscode.ThemeColor('list.errorForeground')),
        command: openAt(repository, log.path, line),
      }));
    const newestFirst = log.misses.toSorted((a, b) => b.id - a.id);
    const rows = [
      ...group(
        'Proposals',
        proposals.due.map((proposal) => proposalRow(repository, proposal)),
      ),
      ...group('Inbox', inboxRows(repository, inbox), inbox.length),
      ...group(
        'Log',
        newestFirst.map((miss) => missRow(repository, log.path, miss)),
      ),
      ...group(
        'Rules that a guard can enforce',
        proposals.onOffer.map((proposal) => proposalRow(repository, proposal)),
      ),
    ];
    // Any row hides the welcome text, and with it the only button that shows without a hover.
    const needsStart = rows.length > 0 && log.misses.length + errors.length === 0 && repository.project.trusted;
    return [...errors, ...(needsStart ? [firstMissRow(repository)] : []), ...rows];
  },

  decorate(states) {
    const [proposals, suggestions] = [
      states.flatMap((state) => state.proposals.due).length,
      states.flatMap((state) => state.inbox).length,
    ];
    const tooltip = details(
      proposals > 0 && counted(proposals, 'proposal'),
      suggestions > 0 && counted(suggestions, 'suggestion'),
    );
    void vscode.commands.executeCommand('setContext', 'misslog.progress', Math.max(0, ...states.map(progressOf)));
    return { badge: proposals + suggestions > 0 ? { value: proposals + suggestions, tooltip } : undefined };
  },
};

/** How many of the walkthrough's first steps are done: a miss, a proposal, and a mechanism. */
function progressOf({ log, proposals }: State): number {
  if (log.misses.some(({ mechanisms }) => mechanisms.length > 0)) return 3;
  return proposals.due.length > 0 ? 2 : Math.min(1, log.misses.length);
}

function firstMissRow(repository: Repository): Row {
  return {
    label: 'Log your first miss…',
    tooltip: 'Say what an agent got wrong. A miss that happens twice, or was costly, gets a proposal.',
    iconPath: new vscode.ThemeIcon('add'),
    command: { title: 'Log a Miss', command: 'misslog.logMiss', arguments: [{ repository }] },
  };
}

function missRow(repository: Repository, logPath: string, miss: Miss): Row {
  const mechanisms = miss.mechanisms.map(({ item }) => item).join(', ');
  return {
    id: String(miss.id),
    // The count leads, since a narrow view cuts off whatever follows the words.
    label: `#${miss.id}${miss.times > 1 ? ` ×${miss.times}` : ''} ${oneLine(miss.what, 200)}`,
    description: details(miss.costly && 'costly', mechanisms),
    tooltip: hover(
      `#${miss.id} ${miss.what}`,
      miss.request && `Request: ${miss.request}`,
      `${counted(miss.times, 'time')}${miss.seen.length > 0 ? `: ${miss.seen.join(', ')}` : ''}`,
      miss.fix && `Fix direction: ${miss.fix}`,
      mechanisms && `Mechanism: ${mechanisms}`,
    ),
    iconPath: new vscode.ThemeIcon(
      mechanisms ? 'shield' : miss.costly ? 'flame' : miss.times > 1 ? 'history' : 'circle-small',
    ),
    command: openAt(repository, logPath, miss.line),
    contextValue: mechanisms ? 'miss-with-mechanism' : 'miss',
    target: { repository, miss: miss.id },
  };
}
