import * as vscode from 'vscode';
import type { Outcome } from '../../outcomes/outcome';
import { dayOf } from '../../project/dates';
import { counted, oneLine } from '../../project/wording';
import type { Evidence } from '../../proposals/proposal';
import { type Figure, figuresOf, measuresSeen, modelNote } from '../../review/outcome-words';
import { isReviewDue } from '../../review/reminder';
import { asEvidence } from '../../review/still-missing';
import { toDecide, type Verdict, wordsFor } from '../../review/verdict';
import { hover } from '../display/annotations';
import { details, group, openAt, type Row } from '../display/rows';
import { openEvidence } from '../proposals/proposal-rows';
import type { Repository, State } from '../workspace/repository';

const { None, Collapsed, Expanded } = vscode.TreeItemCollapsibleState;

const ACTION_ICONS = { proposal: 'lightbulb', plant: 'bug', history: 'history', edit: 'edit', keep: 'check' };
const OUTCOME_ICONS: Partial<Record<Outcome['verdict'], string>> = { working: 'pass', 'not-working': 'error' };

/** What stands above the items: the review, or what the badge reminds of. */
export function reviewRows(repository: Repository, state: State): Row[] {
  const target = { repository };
  if (!state.review) {
    const command = { title: 'Review Harness', command: 'misslog.reviewHarness', arguments: [target] };
    const due = { label: 'The monthly review is due', iconPath: new vscode.ThemeIcon('checklist'), command };
    return isReviewDue(state) ? [due] : [];
  }
  const { listed, folded } = toDecide(state.review.verdicts);
  const rowsOf = (verdicts: readonly Verdict[]) => verdicts.map((verdict) => verdictRow(repository, state, verdict));
  const open = listed.length + folded.length;
  return [
    {
      label: 'Review',
      description: open > 0 ? `${open} to decide on` : 'nothing to decide',
      contextValue: 'review',
      target,
      collapsibleState: Expanded,
      children: () => [
        ...rowsOf(listed),
        ...group('Never fired', rowsOf(folded)).map((row) => ({ ...row, collapsibleState: Collapsed })),
      ],
    },
    ...group(
      'Before and after',
      state.review.outcomes.map((outcome) => outcomeRow(repository, state, outcome)),
    ),
  ];
}

function verdictRow(repository: Repository, state: State, verdict: Verdict): Row {
  const { item, label, reason, evidence, action, also } = verdict;
  const target = { repository, item };
  const place = state.items.find(({ id }) => id === item);
  const act = { title: action.title, command: 'misslog.actOnVerdict', arguments: [target] };
  return {
    id: `${item} ${evidence.length > 0}`,
    label: `${oneLine(label)}: ${wordsFor(verdict.verdict)}`,
    description: oneLine(action.title),
    tooltip: hover(item, reason, `Next: ${action.title}`, ...also.map((each) => `Also: ${each.reason}`)),
    iconPath: new vscode.ThemeIcon(ACTION_ICONS[action.kind]),
    // A click only shows something. Planting runs commands, and so takes the row's button.
    command: action.kind === 'plant' ? place && openAt(repository, place.path, place.line) : act,
    contextValue: 'verdict',
    target,
    collapsibleState: evidence.length > 0 ? Collapsed : None,
    children: () => evidence.map((each) => evidenceRow(repository, each)),
  };
}

function outcomeRow(repository: Repository, { log }: State, outcome: Outcome): Row {
  const { item, miss, what, date, verdict, reason } = outcome;
  const note = modelNote(outcome);
  return {
    id: `${item} ${miss} ${date}`,
    label: `${oneLine(item)}: ${wordsFor(verdict)}`,
    description: details(`for #${miss}`, `since ${date}`, note && 'another model'),
    tooltip: hover(item, `#${miss} ${what}`, reason, note),
    iconPath: new vscode.ThemeIcon(OUTCOME_ICONS[verdict] ?? 'graph'),
    collapsibleState: Collapsed,
    children: () =>
      measuresSeen(outcome).map((measure) => ({
        label: measure.label,
        collapsibleState: Expanded,
        children: () => figuresOf(measure).map((figure) => figureRow(repository, log.path, figure)),
      })),
  };
}

function figureRow(repository: Repository, logPath: string, { side, text, period }: Figure): Row {
  const { from, to, count, exchanges } = period;
  const hidden = count - exchanges.length;
  const days = from && to ? `${from} to ${to}` : undefined;
  return {
    label: `${side}: ${text}`,
    description: days,
    tooltip: hover(details(side, days), text, Boolean(period.interval) && 'The range is a 95% interval.'),
    collapsibleState: exchanges.length > 0 ? Collapsed : None,
    children: () => [
      ...exchanges.map((exchange) => evidenceRow(repository, asEvidence(logPath, exchange))),
      ...(hidden > 0 ? [{ label: `and ${counted(hidden, 'other')}` }] : []),
    ],
  };
}

export function evidenceRow(repository: Repository, evidence: Evidence): Row {
  const { text, at, link, commit, path, line } = evidence;
  const about = details(at?.includes('T') ? dayOf(new Date(at)) : at, path && (line ? `${path}:${line}` : path));
  return {
    label: oneLine(text, 200),
    description: about,
    tooltip: hover(about, text),
    iconPath: new vscode.ThemeIcon(
      link ? 'comment-discussion' : commit ? 'git-commit' : path ? 'file' : 'circle-small',
    ),
    command: openEvidence(repository, evidence),
  };
}
