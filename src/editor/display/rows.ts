import * as vscode from 'vscode';
import type { Exchange, Target } from '../commands/command-context';
import type { Repository } from '../workspace/repository';

/** Plain data, from which the editor's tree item is made. */
export interface Row extends Omit<vscode.TreeItem, 'label' | 'description'> {
  readonly label: string;
  readonly description?: string;
  readonly target?: Target;
  readonly children?: () => Row[];
}

export function group(label: string, rows: readonly Row[], count = rows.length): Row[] {
  const collapsibleState = vscode.TreeItemCollapsibleState.Expanded;
  return rows.length > 0 ? [{ label, description: String(count), collapsibleState, children: () => [...rows] }] : [];
}

export function parent(children: () => Row[], isOpen = false): Pick<Row, 'children' | 'collapsibleState'> {
  const { Collapsed, Expanded } = vscode.TreeItemCollapsibleState;
  return { children, collapsibleState: isOpen ? Expanded : Collapsed };
}

/** Some tools count from 0, and a range throws below that. */
export function startOf(line: number): vscode.Range {
  const position = new vscode.Position(Math.max(line - 1, 0), 0);
  return new vscode.Range(position, position);
}

export function openAt(repository: Repository, path: string, line: number): vscode.Command {
  const selection = startOf(line);
  return { title: 'Open', command: 'vscode.open', arguments: [repository.uriOf(path), { selection }] };
}

export function openSession(repository: Repository, exchange: Exchange): vscode.Command {
  return { title: 'Open Session', command: 'misslog.openSession', arguments: [{ repository, exchange }] };
}

export function details(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(' · ');
}

export function busyRow(label: string): Row {
  return { label, iconPath: new vscode.ThemeIcon('loading~spin') };
}

export function noticeRow(label: string, command?: vscode.Command): Row {
  return { label, iconPath: new vscode.ThemeIcon('info'), command };
}

/** A click tries again. */
export function failureRow(message: string): Row {
  return {
    label: message,
    tooltip: `${message}\nClick to try again.`,
    iconPath: new vscode.ThemeIcon('error', new vscode.ThemeColor('list.errorForeground')),
    command: { title: 'Refresh', command: 'misslog.refresh' },
  };
}
