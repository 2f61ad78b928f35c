import * as vscode from 'vscode';
import { messageOf, MisslogError } from '../../project/errors';
import { findProject } from '../../project/project';
import type { Host } from '../../setup/runtime';
import { pick } from '../display/ask';
import type { Messages } from '../display/messages';
import { Owner } from './owner';
import { Repository } from './repository';

/** The projects of a window. Folders that lie in one repository share it. */
export class Workspace extends Owner {
  /** Why a folder has no project, for each such folder. */
  failures: readonly string[] = [];
  private open: Repository[] = [];
  private readonly changed = this.own(new vscode.EventEmitter<void>());
  readonly onDidChange = this.changed.event;

  constructor(
    private readonly host: Host,
    private readonly messages: Messages,
  ) {
    super();
    this.own(vscode.workspace.onDidChangeWorkspaceFolders(this.reopen));
    this.own(vscode.workspace.onDidGrantWorkspaceTrust(this.reopen));
    this.own({
      dispose: () => this.open.map((repository) => repository.dispose()),
    });
    this.reopen();
  }

  get repositories(): readonly Repository[] {
    return this.open;
  }

  /** The innermost project that holds a file. */
  holding(uri: vscode.Uri | undefined): Repository | undefined {
    const holders = this.open.filter((repository) => uri && repository.holds(uri));
    return holders.sort((a, b) => b.project.root.length - a.project.root.length)[0];
  }

  /** The only project; or, of several, the one that the person picks, with the active file's on top. */
  async choose(): Promise<Repository | undefined> {
    if (this.open.length === 0) throw new MisslogError(this.failures[0] ?? 'Open a folder first.');
    if (this.open.length === 1) return this.open[0];
    const active = this.holding(vscode.window.activeTextEditor?.document.uri);
    const items = this.open
      .toSorted((a, b) => Number(b === active) - Number(a === active))
      .map((repository) => ({
        label: repository.name,
        description: repository.project.root,
        repository,
      }));
    return (await pick(items, { placeHolder: 'In which project?' }))?.repository;
  }

  async readAfresh(): Promise<void> {
    this.reopen();
    for (const repository of this.open) repository.sessions.restart();
    await Promise.all(this.open.map((repository) => repository.refresh('harness')));
  }

  /** Finds each folder's project again, as after `git init`. A project that is as it was stays open. */
  private readonly reopen = (): void => {
    const folders = (vscode.workspace.workspaceFolders ?? []).filter(({ uri }) => uri.scheme === 'file');
    const [next, failures] = [new Map<string, Repository>(), [] as string[]];
    for (const { uri, name } of folders) {
      try {
        const project = findProject(uri.fsPath, vscode.workspace.isTrusted);
        const same =
          next.get(project.root) ?? this.open.find((each) => JSON.stringify(each.project) === JSON.stringify(project));
        const events = {
          onChange: () => this.changed.fire(),
          onGitCreated: this.reopen,
        };
        next.set(project.root, same ?? new Repository(project, uri, this.host, this.messages, events));
      } catch (error) {
        failures.push(`${name} could not be opened: ${messageOf(error)}`);
        this.messages.log(error);
      }
    }
    for (const repository of this.open) if (next.get(repository.project.root) !== repository) repository.dispose();
    [this.open, this.failures] = [[...next.values()], failures];
    this.changed.fire();
  };
}
