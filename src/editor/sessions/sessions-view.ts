import * as vscode from 'vscode';
import { agentById } from '../../agents/agents';
import { dayOf } from '../../project/dates';
import { counted, oneLine } from '../../project/wording';
import { describeCost } from '../../sessions/cost';
import type { Session } from '../../sessions/session';
import { hover } from '../display/annotations';
import type { ViewContent } from '../display/project-tree';
import { busyRow, details, group, noticeRow, openAt, openSession, type Row } from '../display/rows';
import type { Repository, State } from '../workspace/repository';

const SHOWN_SESSIONS = 200;
const ICONS = { working: 'loading~spin', waiting: 'bell-dot', done: 'comment-discussion' };
const NOTICES = {
  reading: [busyRow('Reading past sessions…')],
  off: [noticeRow('Reading sessions is switched off.')],
  stopped: [
    noticeRow('Sessions are not being followed. Click to go on.', { title: 'Refresh', command: 'misslog.refresh' }),
  ],
  following: [],
};

export const SESSIONS_VIEW: ViewContent = {
  whenEmpty: 'No agent has worked here yet',
  parts: ['sessions'],

  rowsOf(repository, state) {
    const older = state.sessions.length - SHOWN_SESSIONS;
    return [
      ...NOTICES[repository.sessions.status],
      ...state.sessions.slice(0, SHOWN_SESSIONS).map((session) => sessionRow(repository, state, session)),
      ...(older > 0 ? [{ label: `${older} older, which "misslog sessions" lists` }] : []),
    ];
  },

  decorate(states) {
    const count = (wanted: Session['state']) =>
      states.flatMap(({ sessions }) => sessions).filter(({ state }) => state === wanted).length;
    const counts = (['working', 'waiting'] as const).map((state) => count(state) > 0 && `${count(state)} ${state}`);
    return { description: details(...counts) };
  },
};

function timeOrDay(date: Date): string {
  return dayOf(date) === dayOf(new Date()) ? date.toLocaleTimeString([], { timeStyle: 'short' }) : dayOf(date);
}

function sessionRow(repository: Repository, { catches }: State, session: Session): Row {
  const { id, agent, title, state, usage, files, lastAt, prompts, toolCalls, model } = session;
  const [name, cost, caught] = [agentById(agent)?.name, describeCost(usage), catches.get(id) ?? []];
  const { None, Collapsed } = vscode.TreeItemCollapsibleState;
  const hasChildren = caught.length + files.length > 0;
  return {
    id: `${agent} ${id} ${hasChildren}`,
    label: oneLine(title, 50),
    description: details(
      state === 'done' ? timeOrDay(new Date(lastAt)) : state,
      name,
      cost,
      caught.length > 0 && counted(caught.length, 'finding'),
      files.length > 0 && counted(files.length, 'file'),
    ),
    tooltip: hover(
      title,
      details(name, model, state, new Date(lastAt).toLocaleString()),
      `${counted(prompts, 'prompt')}, ${counted(toolCalls, 'tool call')}`,
      `Cost: ${cost ?? `not recorded by ${name}`}`,
    ),
    iconPath: new vscode.ThemeIcon(ICONS[state]),
    contextValue: 'session',
    target: { repository, exchange: { agent, session: id } },
    command: openSession(repository, { agent, session: id, at: state === 'done' ? 0 : Infinity }),
    collapsibleState: hasChildren ? Collapsed : None,
    children: () => [
      ...group(
        'Findings',
        caught.map(({ item, detail, at }) => ({
          label: oneLine(item),
          description: oneLine(detail),
          iconPath: new vscode.ThemeIcon('shield'),
          command: openSession(repository, { agent, session: id, at: Date.parse(at) }),
        })),
      ),
      ...group(
        'Files',
        files.map((file) => ({
          label: oneLine(file),
          iconPath: vscode.ThemeIcon.File,
          resourceUri: repository.uriOf(file),
          command: openAt(repository, file, 1),
        })),
      ),
    ],
  };
}
