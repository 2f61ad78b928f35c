import * as vscode from 'vscode';
import { agentById, agentNames } from '../../agents/agents';
import { launchedBy } from '../../agents/formats/hook-dialect';
import type { CheckResult } from '../../checks/results';
import { canBeAllowed } from '../../gate/allowances';
import { ITEM_KINDS, type ItemKind, KIND_HEADINGS } from '../../harness/item';
import { describeHits, describeRecord, type ItemEvent, type TrackedItem } from '../../harness/track-record';
import { dayOf } from '../../project/dates';
import { rememberedFor } from '../../project/remembered';
import { listed, oneLine } from '../../project/wording';
import { isReviewDue } from '../../review/reminder';
import type { Review } from '../../review/review-harness';
import { wordsFor } from '../../review/verdict';
import type { CommandContext } from '../commands/command-context';
import { pickRow } from '../commands/pick-row';
import { hover } from '../display/annotations';
import type { ViewContent } from '../display/project-tree';
import { details, group, openAt, openSession, type Row } from '../display/rows';
import type { Repository, State } from '../workspace/repository';
import { reviewRows } from './review-rows';
import { absenceRows } from './without-rows';

const KIND_ICONS: Record<ItemKind, string> = {
  guard: 'shield',
  check: 'beaker',
  steering: 'compass',
  hook: 'plug',
  skill: 'mortar-board',
};
const EVENT_ICONS: Record<ItemEvent['type'], string> = {
  caught: 'shield',
  ran: 'check',
  unchecked: 'question',
  added: 'add',
  missed: 'history',
  allowed: 'unlock',
  flaky: 'question',
  loaded: 'book',
  blocked: 'circle-slash',
};

const verdictsById = rememberedFor(({ verdicts }: Review) => new Map(verdicts.map((each) => [each.item, each])));

export const HARNESS_VIEW: ViewContent = {
  whenEmpty: 'No steering, hooks or skills yet',
  needsGit: 'Guards and checks',
  parts: ['guards'],

  rowsOf(repository, state) {
    const kinds = ITEM_KINDS.flatMap((kind) => {
      const items = state.items.filter((item) => item.kind === kind);
      const ours = items.filter(
        (item) => item.kind === 'hook' && launchedBy(item.command) && item.problems.length === 0,
      );
      const rows = items.filter((item) => !ours.includes(item)).map((item) => itemRow(repository, state, item));
      return group(KIND_HEADINGS[kind], [...rows, ...ourHooksRow(repository, state, ours)]);
    });
    return [...reviewRows(repository, state), ...absenceRows(repository), ...kinds];
  },

  decorate(states) {
    for (const [key, holds] of Object.entries(contextsOf(states)))
      void vscode.commands.executeCommand('setContext', `misslog.${key}`, holds);
    const due = states.filter((state) => isReviewDue(state)).length;
    const [only] = states.length === 1 && vscode.workspace.isTrusted ? states : [];
    return {
      badge: due > 0 ? { value: due, tooltip: 'The monthly review is due' } : undefined,
      description: only && (only.isSetUp ? only.paused && 'paused' : 'not set up'),
    };
  },
};

/** What the title bar's buttons and the walkthrough's last steps go by. */
function contextsOf(states: readonly State[]): Record<string, boolean> {
  return {
    needsSetUp: states.some(({ isSetUp }) => !isSetUp),
    isWaiting: states.some(({ isSetUp, rules }) => isSetUp && rules.waiting.length > 0),
    hasChecks: states.some(({ config }) => config.checks.size > 0),
    isReviewed: states.some(({ review }) => review !== undefined),
  };
}

/** Four hooks for each agent would crowd out the person's own. */
function ourHooksRow(repository: Repository, state: State, hooks: readonly TrackedItem[]): Row[] {
  if (hooks.length === 0) return [];
  const runs = hooks.reduce((sum, { hits }) => sum + (hits ?? 0), 0);
  return [
    {
      label: 'Misslog',
      description: details(
        `ran ${runs}`,
        agentNames(hooks.map((hook) => launchedBy(hook.command)?.agent ?? '')).join(', '),
      ),
      tooltip: 'The hooks through which guards and checks reach the agents.',
      iconPath: new vscode.ThemeIcon(KIND_ICONS.hook),
      collapsibleState: vscode.TreeItemCollapsibleState.Collapsed,
      children: () =>
        hooks.map((hook) => ({ ...itemRow(repository, state, hook), label: launchedBy(hook.command)?.moment ?? '' })),
    },
  ];
}

function itemRow(repository: Repository, state: State, item: TrackedItem): Row {
  const result = item.kind === 'check' ? state.results.get(item.id) : undefined;
  const agents = agentNames(item.agents);
  const isOurs = item.kind === 'guard' || item.kind === 'check';
  const record = describeRecord(item);
  const verdict = state.review && verdictsById(state.review).get(item.id);
  const { lastRun, silentAgents } = item;
  const { None, Collapsed } = vscode.TreeItemCollapsibleState;
  return {
    // The editor keeps a known row's collapsible state, so one that gains a history has to be a new row.
    id: `${item.id} ${item.history.length > 0}`,
    label: oneLine(item.label),
    description: details(
      item.waiting && 'waits for you',
      verdict && wordsFor(verdict.verdict),
      result?.flaky && 'flaky',
      record,
      oneLine(item.applies),
      item.path.startsWith('~') && 'yours',
      agents.join(', '),
    ),
    iconPath: iconOf(item, result),
    tooltip: hover(
      item.id,
      verdict?.reason,
      item.applies && `Applies: ${item.applies}`,
      item.command && `Runs: ${item.command}`,
      result && `Last run: ${result.reason ?? result.status}`,
      agents.length > 0
        ? `${isOurs ? 'Enforced in' : 'Loaded by'} ${listed(agents)}`
        : `No agent ${isOurs ? 'is held to' : 'loads'} it`,
      `Hits: ${describeHits(item) ?? 'not recorded'}. Misses since it was added: ${item.misses}.`,
      silentAgents.length > 0 && `Not every use is recorded by ${listed(agentNames(silentAgents))}.`,
      lastRun?.input && `Last input: ${lastRun.input}`,
      lastRun?.output && `Last reply: ${lastRun.output}`,
      lastRun?.ms !== undefined && `It took ${Math.round(lastRun.ms)} ms.`,
      ...item.problems.map((problem) => `Line ${problem.line}: ${problem.message}`),
    ),
    command: openAt(repository, item.path, item.line),
    contextValue: item.waiting ? 'waiting' : item.kind === 'hook' && item.command ? 'command-hook' : item.kind,
    target: { repository, item: item.id, check: item.kind === 'check' ? item.id : undefined },
    collapsibleState: item.history.length > 0 ? Collapsed : None,
    children: () => item.history.map((event) => eventRow(repository, state, item, event)),
  };
}

function iconOf({ kind, problems, agents }: TrackedItem, result: CheckResult | undefined): vscode.ThemeIcon {
  const icon = (id: string, colour: string) => new vscode.ThemeIcon(id, new vscode.ThemeColor(colour));
  const has = (severity: string) => problems.some((problem) => problem.severity === severity);
  if (has('error') || result?.status === 'failed') return icon('error', 'list.errorForeground');
  if (has('warning') || result?.status === 'unfinished') return icon('warning', 'list.warningForeground');
  if (result) return icon('pass', 'testing.iconPassed');
  return agents.length > 0 || kind === 'check'
    ? new vscode.ThemeIcon(KIND_ICONS[kind])
    : icon(KIND_ICONS[kind], 'disabledForeground');
}

function eventRow(repository: Repository, state: State, item: TrackedItem, event: ItemEvent): Row {
  const moment = new Date(event.at);
  const when = event.at.includes('T') ? `${dayOf(moment)} ${moment.toTimeString().slice(0, 5)}` : event.at;
  const agent = agentById(event.agent)?.name;
  const isKnown = state.sessions.some(({ id }) => id === event.session);
  const caught = event.caught && canBeAllowed(event.caught) ? event.caught : undefined;
  return {
    label: when,
    contextValue: caught && 'catch',
    target: { repository, caught },
    description: details(oneLine(event.text), agent),
    tooltip: hover(details(when, agent), event.text),
    iconPath: new vscode.ThemeIcon(EVENT_ICONS[event.type]),
    command:
      isKnown && event.agent && event.session
        ? openSession(repository, { agent: event.agent, session: event.session, at: moment.getTime() })
        : openAt(repository, event.logLine ? state.log.path : item.path, event.logLine ?? item.line),
  };
}

/** What a click on an item's CodeLens offers. */
export async function showHistory({ repository, item: id }: CommandContext): Promise<void> {
  const state = await repository.current();
  const item = state.items.find((each) => each.id === id);
  const rows = (item?.history ?? []).flatMap((event) => (item ? [eventRow(repository, state, item, event)] : []));
  await pickRow(id ?? '', rows);
}
