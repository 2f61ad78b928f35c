import path from 'node:path';
import * as vscode from 'vscode';
import { resultsFolder } from '../../checks/results';
import { harnessPlaces } from '../../harness/places';
import { historyFile } from '../../history/history';
import { isFolder } from '../../project/file-kind';
import { acceptedFiles } from '../../project/project';
import { watchPaths } from '../../project/watch-folders';
import type { Messages } from '../display/messages';
import { Owner } from './owner';
import type { Repository } from './repository';

/**
 * Follows the disk. The editor already watches the project's tree. chokidar takes what lies outside it, and the
 * agents' folders, since on Linux the editor never sees into folders that `mkdir -p` made in one go.
 */
export class Watchers extends Owner {
  constructor(
    private readonly repository: Repository,
    private readonly messages: Messages,
    private readonly onGitCreated: () => void,
  ) {
    super();
    const { project } = repository;
    this.watchPaths([historyFile(project), ...acceptedFiles(project), resultsFolder(project)], 'state');
    harnessPlaces(project.root).then(
      ({ projectNames, paths }) => {
        this.watchTree(projectNames);
        this.watchPaths(paths, 'harness');
      },
      (error: unknown) => messages.log(error),
    );
  }

  private watchTree(harnessNames: ReadonlySet<string>): void {
    const { repository } = this;
    const watcher = this.own(
      vscode.workspace.createFileSystemWatcher(new vscode.RelativePattern(repository.uriOf(''), '**')),
    );
    const onEvent = (uri: vscode.Uri, isCreation = false) => {
      const file = repository.pathOf(uri);
      const parts = file.split('/');
      if (!repository.project.gitDir && parts[0] === '.git') this.onGitCreated();
      if (/^\.git\/(?:HEAD|index)$/.test(file)) repository.guards.judgeSoon();
      if (/^\.git\/(?:HEAD|index|config)$/.test(file)) repository.memories.readSoon();
      if (parts.includes('.git') || parts.includes('node_modules')) return;
      const { items = [], log } = repository.state ?? {};
      // Also a folder that holds an item, a file that steering imports, and a script that a hook names.
      const bearsOnItem = () =>
        items.some(
          (item) =>
            `${item.path}/`.startsWith(`${file}/`) ||
            (item.kind === 'hook' && item.command?.includes(path.basename(file))),
        );
      if (parts[0] === '.misslog' || `${log?.path}/`.startsWith(`${file}/`)) repository.refreshSoon('state');
      else if (parts.some((part) => harnessNames.has(part)) || bearsOnItem()) repository.refreshSoon('harness');
      repository.guards.judgeSoon();
      repository.memories.treeChanged();
      if (isCreation || !isFolder(uri.fsPath)) repository.checks.written(file);
    };
    this.own(watcher.onDidCreate((uri) => onEvent(uri, true)));
    for (const event of [watcher.onDidChange, watcher.onDidDelete]) this.own(event(onEvent));
  }

  private watchPaths(targets: readonly string[], changed: 'harness' | 'state'): void {
    const watcher = watchPaths(targets, () => this.repository.refreshSoon(changed), this.messages);
    this.own({ dispose: () => watcher.close() });
  }
}
