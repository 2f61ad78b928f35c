import path from 'node:path';
import * as vscode from 'vscode';
import { HISTORY_PATH } from '../../drift/history-file';
import { MisslogError } from '../../project/errors';
import { isRecord } from '../../project/jsonc';
import { watchPaths } from '../../project/watch-folders';
import { reportDocument } from '../../report/document';
import { LiveReport } from '../../report/live-report';
import { reportOf } from '../../report/report';
import { turnLinkOf } from '../../sessions/session';
import type { CommandContext } from '../commands/command-context';
import { openAt, openSession } from '../display/rows';
import { Owner } from '../workspace/owner';
import type { Repository } from '../workspace/repository';

const panels = new WeakMap<Repository, vscode.WebviewPanel>();

export function showReport(context: CommandContext): void {
  const open = panels.get(context.repository);
  if (open) open.reveal();
  else panels.set(context.repository, new ReportPanel(context).panel);
}

/** One project's report, which lasts until its tab or the project is closed. */
class ReportPanel extends Owner {
  readonly panel: vscode.WebviewPanel;

  constructor({ repository, workspace, host, messages }: CommandContext) {
    super();
    const html = reportDocument(host.dist, 'editor');
    const title = workspace.repositories.length > 1 ? `Misslog Report: ${repository.name}` : 'Misslog Report';
    const options = { enableScripts: true, enableFindWidget: true, retainContextWhenHidden: true };
    const panel = (this.panel = this.own(
      vscode.window.createWebviewPanel('misslog.report', title, vscode.ViewColumn.Active, {
        ...options,
        localResourceRoots: [],
      }),
    ));
    const closed = new AbortController();
    this.own({ dispose: () => closed.abort() });
    const read = async () => {
      if (repository.failure) throw new MisslogError(repository.failure);
      return reportOf(repository.state ?? (await repository.current()), closed.signal);
    };
    const live = new LiveReport(read, {
      isInView: () => !this.isDisposed && panel.visible,
      send: (update) => void (this.isDisposed || panel.webview.postMessage(update)),
    });

    this.own({ dispose: () => panels.delete(repository) });
    this.own(panel.onDidDispose(() => this.dispose()));
    this.own(panel.onDidChangeViewState(() => live.catchUp()));
    // Each reading of the project gives a new log. A running check changes the views, but not the report.
    let known: unknown;
    this.own(
      workspace.onDidChange(() => {
        const latest = repository.failure ?? repository.state?.log;
        if (!workspace.repositories.includes(repository)) this.dispose();
        else if (latest !== known) live.changed();
        known = latest;
      }),
    );
    const drift = watchPaths(
      [path.join(repository.project.root, HISTORY_PATH)],
      () => repository.refreshSoon('state'),
      messages,
    );
    this.own({ dispose: () => drift.close() });
    this.own(
      panel.webview.onDidReceiveMessage((message: unknown) => {
        if (message === 'ready') live.opened();
        else if (isRecord(message)) openExchange(repository, message);
      }),
    );
    panel.webview.html = html;
  }
}

/** The page can ask for a turn or a line of the miss log, and for nothing else. */
function openExchange(repository: Repository, { link, logLine }: Record<string, unknown>): void {
  const [exchange, log] = [typeof link === 'string' && turnLinkOf(link), repository.state?.log.path];
  const atLine = log && typeof logLine === 'number' && logLine >= 1 && openAt(repository, log, logLine);
  const opening = exchange ? openSession(repository, exchange) : atLine;
  if (opening) void vscode.commands.executeCommand(opening.command, ...((opening.arguments ?? []) as unknown[]));
}
