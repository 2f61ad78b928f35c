import * as vscode from 'vscode';
import { messageOf } from '../../project/errors';
import { oneLine } from '../../project/wording';
import { Owner } from '../workspace/owner';
import type { Part, Repository, State } from '../workspace/repository';
import type { Workspace } from '../workspace/workspace';
import type { Messages } from './messages';
import { visible } from './plain-text';
import { busyRow, details, failureRow, noticeRow, parent, type Row } from './rows';

/** What is a view's own. The tree deals with a project that is not read yet, unreadable, untrusted or without git. */
export interface ViewContent {
  /** For a project without rows among others. Where it is alone, the view's welcome text shows. */
  readonly whenEmpty: string;
  /** What a folder without git has to do without. */
  readonly needsGit?: string;
  /** The work in the background whose failure this view tells of. */
  readonly parts?: readonly Part[];
  rowsOf(repository: Repository, state: State): Row[];
  /** Called for each new state, also while the view is hidden. */
  decorate(states: readonly State[]): { readonly badge?: vscode.ViewBadge; readonly description?: string };
}

interface Source {
  readonly workspace: Workspace;
  readonly content: ViewContent;
}

/** A view of each project's state. With several projects open, each gets a row of its own. */
export class ProjectTree extends Owner implements vscode.TreeDataProvider<Row> {
  private readonly changed = this.own(new vscode.EventEmitter<void>());
  readonly onDidChangeTreeData = this.changed.event;
  readonly view: vscode.TreeView<Row>;
  private shown: readonly unknown[] = [];

  constructor(
    id: string,
    private readonly source: Promise<Source>,
    private readonly messages: Messages,
  ) {
    super();
    this.view = this.own(vscode.window.createTreeView(id, { treeDataProvider: this }));
    source.then(
      (loaded) => this.own(loaded.workspace.onDidChange(() => this.update(loaded))),
      () => undefined,
    );
  }

  getTreeItem(row: Row): vscode.TreeItem {
    const { label, description, tooltip } = row;
    return Object.assign(new vscode.TreeItem(''), row, {
      label: visible(oneLine(label)),
      description: description && visible(oneLine(description)),
      tooltip: typeof tooltip === 'string' ? visible(tooltip) : tooltip,
    });
  }

  async getChildren(above?: Row): Promise<Row[]> {
    try {
      return above ? identified(above.children?.() ?? [], above.id) : await this.topRows(await this.source);
    } catch (error) {
      this.messages.log(error);
      return identified([failureRow(messageOf(error))], above?.id);
    }
  }

  private async topRows({ workspace, content }: Source): Promise<Row[]> {
    // The view shows its own progress bar, and not its welcome text, while this waits.
    const unread = workspace.repositories.filter(({ state, failure }) => !state && !failure);
    await Promise.all(unread.map((repository) => repository.refresh()));
    const { repositories, failures } = workspace;
    const [only] = repositories;
    if (only && repositories.length + failures.length === 1)
      return identified(rowsOf(only, content), only.project.root);
    const projects = repositories.map((repository) => ({
      id: repository.project.root,
      label: repository.name,
      iconPath: new vscode.ThemeIcon('repo'),
      contextValue: repository.state?.isSetUp ? 'project' : 'project-not-set-up',
      target: { repository },
      ...parent(() => {
        const rows = rowsOf(repository, content);
        return rows.length > 0 ? rows : [noticeRow(content.whenEmpty)];
      }, true),
    }));
    return [...projects, ...failures.map(failureRow)];
  }

  private update({ workspace: { repositories, failures }, content }: Source): void {
    const shown = [...repositories.map(({ state, failure }) => failure ?? state), ...failures];
    if (shown.length === this.shown.length && shown.every((each, index) => each === this.shown[index])) return;
    this.shown = shown;
    try {
      const { badge, description } = content.decorate(repositories.flatMap(({ state }) => state ?? []));
      this.view.badge = badge;
      this.view.description = details(description, !vscode.workspace.isTrusted && 'read only');
    } catch (error) {
      this.messages.log(error);
    }
    this.changed.fire();
  }
}

function rowsOf(repository: Repository, content: ViewContent): Row[] {
  const { project, state, failure } = repository;
  if (failure !== undefined) return [failureRow(failure)];
  if (!state) return [busyRow('Reading the project…')];
  const init = { title: 'Initialize Repository', command: 'git.init' };
  return [
    ...(content.parts ?? []).flatMap((part) => state.failures.get(part) ?? []).map(failureRow),
    ...content.rowsOf(repository, state),
    ...(content.needsGit && !project.gitDir
      ? [noticeRow(`${content.needsGit} need a git repository`, project.trusted ? init : undefined)]
      : []),
  ];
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
