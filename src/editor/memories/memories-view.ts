import * as vscode from 'vscode';
import { agentById } from '../../agents/agents';
import type { Flag } from '../../memories/flags';
import type { Checked } from '../../overview/memories';
import { dayOf } from '../../project/dates';
import { counted, oneLine } from '../../project/wording';
import { hover } from '../display/annotations';
import type { ViewContent } from '../display/project-tree';
import { busyRow, details, failureRow, group, noticeRow, openAt, type Row } from '../display/rows';
import type { Repository } from '../workspace/repository';

const SHOWN_IN_A_GROUP = 300;

const MARKS = {
  new: ['diff-added', 'gitDecoration.untrackedResourceForeground'],
  changed: ['diff-modified', 'gitDecoration.modifiedResourceForeground'],
  deleted: ['diff-removed', 'gitDecoration.deletedResourceForeground'],
} as const;
const FLAGS: Record<Flag['kind'], string> = {
  secret: 'holds a secret',
  contradicts: 'contradicts steering',
  gone: 'stale',
  repeats: 'repeats steering',
};

const GROUPS: [label: string, holds: (memory: Checked) => boolean][] = [
  ['Quarantine', ({ isQuarantined }) => isQuarantined === true],
  ['This repository', ({ agent, scope }) => agent !== null && scope === 'repository'],
  ['Global', ({ scope }) => scope === 'global'],
  ['Lessons and briefs', ({ agent, isQuarantined }) => agent === null && !isQuarantined],
];

export const MEMORIES_VIEW: ViewContent = {
  whenEmpty: 'No memories or lessons yet',
  parts: ['memories'],

  rowsOf(repository, { memories: reading }) {
    if (!reading) return [busyRow('Reading memories…')];
    const { memories, notes } = reading;
    const said = (areProblems: boolean) =>
      notes.flatMap(({ isProblem, message }) => (isProblem === areProblems ? message : []));
    const groups = GROUPS.flatMap(([label, holds]) => {
      const held = memories.filter(holds);
      const more = held.length - SHOWN_IN_A_GROUP;
      const rows = held.slice(0, SHOWN_IN_A_GROUP).map((memory) => memoryRow(repository, memory));
      return group(
        label,
        [...rows, ...(more > 0 ? [{ label: `${more} more, which Search Memories finds` }] : [])],
        held.length,
      );
    });
    return [
      ...said(true).map(failureRow),
      ...groups,
      ...said(false).map((text) => ({ ...noticeRow(text), tooltip: text })),
    ];
  },

  decorate(states) {
    const waiting = states
      .flatMap(({ memories }) => memories?.memories ?? [])
      .filter(({ state }) => state !== 'reviewed').length;
    void vscode.commands.executeCommand('setContext', 'misslog.hasUnreviewed', waiting > 0);
    return { description: waiting > 0 ? `${waiting} to review` : undefined };
  },
};

function memoryRow(repository: Repository, memory: Checked): Row {
  const { id, title, agent, scope, type, state, updatedAt, flags, versions, path, isQuarantined } = memory;
  const target = { repository, memory: id };
  const about = details(agentById(agent ?? '')?.name, type, updatedAt !== undefined && dayOf(new Date(updatedAt)));
  const [icon, colour] =
    state === 'reviewed' ? (flags[0] ? ['warning', 'list.warningForeground'] : ['note']) : MARKS[state];
  const earlier = versions.length > 1 ? versions.toReversed() : [];
  const { None, Collapsed } = vscode.TreeItemCollapsibleState;
  const traits = [
    agent === null ? 'committed' : 'agents',
    state,
    path ? 'file' : 'row',
    isQuarantined && 'quarantined',
    earlier.length > 0 && 'versions',
  ];
  return {
    id: `${id} ${flags.length + earlier.length > 0}`,
    label: oneLine(title, 120),
    description: details(state !== 'reviewed' && state, flags[0] && FLAGS[flags[0].kind], about),
    tooltip: hover(
      title,
      details(scope, about, versions.length > 1 && counted(versions.length, 'version')),
      path,
      ...flags.map(({ message }) => message),
    ),
    iconPath: new vscode.ThemeIcon(icon, colour ? new vscode.ThemeColor(colour) : undefined),
    command: {
      title: 'Open',
      command: state === 'reviewed' ? 'misslog.openMemory' : 'misslog.diffMemory',
      arguments: [target],
    },
    contextValue: ['memory', ...traits.filter(Boolean)].join(' '),
    target: { ...target, memories: [memory], text: isQuarantined ? path : undefined },
    collapsibleState: flags.length + earlier.length > 0 ? Collapsed : None,
    children: () => [
      ...flags.map(({ message, line, rule }) => ({
        label: oneLine(message),
        tooltip: message,
        iconPath: new vscode.ThemeIcon('warning'),
        command: rule
          ? openAt(repository, rule.path, rule.line)
          : { title: 'Open', command: 'misslog.openMemory', arguments: [{ ...target, line }] },
      })),
      ...earlier.map(({ number, at, isDeletion }) => ({
        label: `Version ${number}`,
        description: details(
          isDeletion && 'deleted',
          number === memory.reviewed && 'reviewed',
          new Date(at).toLocaleString(),
        ),
        iconPath: new vscode.ThemeIcon('history'),
        command: {
          title: 'Show the Change',
          command: 'misslog.diffMemory',
          arguments: [{ ...target, version: number }],
        },
        contextValue: isDeletion ? undefined : 'memory-version',
        target: { ...target, version: number },
      })),
    ],
  };
}
