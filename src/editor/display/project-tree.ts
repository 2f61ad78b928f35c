import * as vscode from 'vscode';
import type { Exchange, Target } from '../commands/command-context';
import { Owner } from '../workspace/owner';
import type { Repository, State } from '../workspace/repository';
import type { Workspace } from '../workspace/workspace';

/** Plain data, from which the editor's tree item is made. */
export interface Row extends Omit<vscode.TreeItem, 'label'> {
  readonly label: string;
  readonly target?: Target;
  readonly children?: () => Row[];
}

/** A view of each project's state. With several projects open, each gets a row of its own. */
export abstract class ProjectTree extends Owner implements vscode.TreeDataProvider<Row> {
  private readonly changed = this.own(new vscode.EventEmitter<void>());
  readonly onDidChangeTreeData = this.changed.event;
  protected readonly view: vscode.TreeView<Row>;
  private states: readonly unknown[] = [];

  constructor(
    id: string,
    protected readonly workspace: Workspace,
  ) {
    super();
    this.view = this.own(vscode.window.createTreeView(id, { treeDataProvider: this }));
    this.own(workspace.onDidChange(() => this.update()));
  }

  protected abstract rowsOf(repository: Repository, state: State): Row[];

  /** Sets the view's badge and message. */
  protected abstract decorate(states: readonly State[]): void;

  get badge(): vscode.ViewBadge | undefined {
    return this.view.badge;
  }

  get isVisible(): boolean {
    return this.view.visible;
  }

  getTreeItem(row: Row): vscode.TreeItem {
    return Object.assign(new vscode.TreeItem(row.label), row);
  }

  async getChildren(parent?: Row): Promise<Row[]> {
    if (parent) return identified(parent.children?.() ?? [], parent.id);
    const { repositories } = this.workspace;
    // The view shows its own progress bar, and not its welcome text, while this waits.
    await Promise.all(
      repositories.filter(({ state, failure }) => !state && !failure).map((repository) => repository.refresh()),
    );
    const projects = repositories.map((repository) => ({
      id: repository.project.root,
      label: repository.name,
      iconPath: new vscode.ThemeIcon('repo'),
      collapsibleState: vscode.TreeItemCollapsibleState.Expanded,
      contextValue: repository.state?.isSetUp ? 'project' : 'project-not-set-up',
      target: { repository },
      children: () => this.rowsOrFailure(repository),
    }));
    const [only] = projects;
    return only && projects.length === 1 ? identified(only.children(), only.id) : projects;
  }

  private rowsOrFailure(repository: Repository): Row[] {
    if (repository.failure) return [{ label: repository.failure, iconPath: new vscode.ThemeIcon('error') }];
    return repository.state ? this.rowsOf(repository, repository.state) : [];
  }

  private update(): void {
    const { repositories } = this.workspace;
    const states = repositories.map(({ state, failure }) => failure ?? state);
    if (states.length === this.states.length && states.every((state, index) => state === this.states[index])) return;
    this.states = states;
    this.decorate(repositories.flatMap(({ state }) => state ?? []));
    this.changed.fire();
  }
}

export function group(label: string, rows: readonly Row[], count = rows.length): Row[] {
  const collapsibleState = vscode.TreeItemCollapsibleState.Expanded;
  return rows.length > 0 ? [{ label, description: String(count), collapsibleState, children: () => [...rows] }] : [];
}

export function parent(children: () => Row[], isOpen = false): Pick<Row, 'children' | 'collapsibleState'> {
  const { Collapsed, Expanded } = vscode.TreeItemCollapsibleState;
  return { children, collapsibleState: isOpen ? Expanded : Collapsed };
}

export function openAt(repository: Repository, path: string, line: number): vscode.Command {
  const selection = new vscode.Range(line - 1, 0, line - 1, 0);
  return { title: 'Open', command: 'vscode.open', arguments: [repository.uriOf(path), { selection }] };
}

export function openSession(repository: Repository, exchange: Exchange): vscode.Command {
  return { title: 'Open Session', command: 'misslog.openSession', arguments: [{ repository, exchange }] };
}

export function details(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(' · ');
}

/** Ids that last keep a row open and selected across refreshes. They have to be unique, whatever the files say. */
function identified(rows: readonly Row[], parentId: string | undefined): Row[] {
  const counts = new Map<string, number>();
  return rows.map((row) => {
    const key = row.id ?? row.label;
    counts.set(key, (counts.get(key) ?? 0) + 1);
    return { ...row, id: `${parentId}\0${key}\0${counts.get(key)}` };
  });
}
