import * as vscode from 'vscode';
import { agentById } from '../../agents/agents';
import type { Source, Suggestion, SuggestionGroup } from '../../inbox/suggestion';
import { oneLine } from '../../project/wording';
import { hover } from '../display/annotations';
import { details, openAt, openSession, parent, type Row } from '../display/rows';
import type { Repository } from '../workspace/repository';

/** The rest come up as these are decided. */
const SHOWN_GROUPS = 50;
/** More would push the log out of sight. */
const UNFOLDED_GROUPS = 3;

const SOURCES: Record<Source, [icon: string, words: string]> = {
  correction: ['comment', 'you corrected it'],
  rejection: ['circle-slash', 'you turned a call down'],
  interruption: ['debug-stop', 'you interrupted'],
  repeat: ['sync', 'you asked again'],
  revert: ['discard', 'reverted'],
  'done-while-failing': ['error', 'said done while a check failed'],
  review: ['git-pull-request', 'a review comment'],
  fix: ['git-merge', 'a fix'],
  bug: ['bug', 'a bug report'],
  lesson: ['note', 'a lesson'],
};

export function inboxRows(repository: Repository, groups: readonly SuggestionGroup[]): Row[] {
  const rows = groupRows(repository, groups.slice(0, SHOWN_GROUPS));
  if (rows.length <= UNFOLDED_GROUPS + 1) return rows;
  const more = {
    id: 'more',
    label: `${groups.length - UNFOLDED_GROUPS} more`,
    ...parent(() => rows.slice(UNFOLDED_GROUPS)),
  };
  return [...rows.slice(0, UNFOLDED_GROUPS), more];
}

function groupRows(repository: Repository, groups: readonly SuggestionGroup[]): Row[] {
  return groups.flatMap((group): Row[] => {
    const { id, what, miss, suggestions } = group;
    const latest = suggestions.at(-1);
    if (!latest) return [];
    const times = suggestions.length > 1 ? `×${suggestions.length} ` : '';
    const { None, Collapsed } = vscode.TreeItemCollapsibleState;
    return [
      {
        ...occurrenceRow(repository, latest),
        id: `${id} ${suggestions.length > 1}`,
        label: `${times}${miss === undefined ? '' : `#${miss} happened again: `}${oneLine(what, 200)}`,
        contextValue: 'suggestion',
        target: { repository, group },
        collapsibleState: suggestions.length > 1 ? Collapsed : None,
        children: () => suggestions.toReversed().map((suggestion) => occurrenceRow(repository, suggestion)),
      },
    ];
  });
}

function occurrenceRow(
  repository: Repository,
  { source, text, request, date, link, url, path, line = 1 }: Suggestion,
): Row {
  const [icon, words] = SOURCES[source];
  const about = details(words, agentById(link?.agent)?.name, date);
  const page = url?.startsWith('https://')
    ? { title: 'Open', command: 'vscode.open', arguments: [vscode.Uri.parse(url)] }
    : undefined;
  return {
    label: oneLine(text, 200),
    description: about,
    tooltip: hover(about, text, request && `Request: ${request}`),
    iconPath: new vscode.ThemeIcon(icon),
    command: link ? openSession(repository, link) : path ? openAt(repository, path, line) : page,
  };
}
