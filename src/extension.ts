import path from 'node:path';
import * as vscode from 'vscode';
import { version } from '../package.json';
import { BlockNotices } from './editor/findings/block-notices';
import { registerCodeActions } from './editor/findings/code-actions';
import { registerCommands } from './editor/commands/commands';
import { Diagnostics } from './editor/findings/diagnostics';
import { DriftSchedules } from './editor/drift/drift-schedules';
import { announceBrokenRules } from './editor/harness/enforce-rule';
import { HarnessView } from './editor/harness/harness-view';
import { ItemLenses } from './editor/harness/item-lenses';
import { McpServers } from './editor/setup/mcp-server';
import { MemoriesView } from './editor/memories/memories-view';
import { Messages } from './editor/display/messages';
import { MissesView } from './editor/misses/misses-view';
import { PlanPreview } from './editor/plans/plan-preview';
import { ReadOnlyDocuments } from './editor/display/read-only-documents';
import { RunsView } from './editor/runs/runs-view';
import { handleTurnLinks } from './editor/sessions/session-commands';
import { SessionsView } from './editor/sessions/sessions-view';
import { StatusItem } from './editor/display/status-item';
import { Workspace } from './editor/workspace/workspace';
import type { Host } from './setup/runtime';

/** What the editor tests look at. It is not an API for other extensions. */
export interface Surfaces {
  readonly workspace: Workspace;
  readonly harness: HarnessView;
  readonly misses: MissesView;
  readonly sessions: SessionsView;
  readonly memories: MemoriesView;
  readonly runs: RunsView;
  readonly status: StatusItem;
  readonly mcp: McpServers;
}

/** Registers everything and returns. The projects are read afterwards. */
export function activate(context: vscode.ExtensionContext): Surfaces {
  const own = <Owned extends vscode.Disposable>(owned: Owned): Owned => {
    context.subscriptions.push(owned);
    return owned;
  };
  const host = hostOf(context);
  const messages = own(new Messages());
  const workspace = own(new Workspace(host, messages));
  const preview = own(new PlanPreview());
  own(registerCodeActions(workspace, own(new Diagnostics(workspace))));
  own(new BlockNotices(workspace, messages));
  const [harness, misses] = [own(new HarnessView(workspace)), own(new MissesView(workspace))];
  const services = { workspace, messages, preview, host, misses, documents: own(new ReadOnlyDocuments()) };
  own(registerCommands(services));
  own(new DriftSchedules(services));
  own(announceBrokenRules(workspace, messages, context.workspaceState));
  own(handleTurnLinks(workspace));
  own(new ItemLenses(workspace));
  return {
    workspace,
    harness,
    misses,
    sessions: own(new SessionsView(workspace)),
    memories: own(new MemoriesView(workspace)),
    runs: own(new RunsView(workspace, messages)),
    status: own(new StatusItem(workspace)),
    mcp: own(new McpServers(workspace, host, messages)),
  };
}

function hostOf(context: vscode.ExtensionContext): Host {
  const editor = {
    extensionId: context.extension.id,
    extensionsFolder: path.dirname(context.extensionPath),
    userFolder: context.globalStorageUri.fsPath.replace(
      /(?:[/\\]profiles[/\\][^/\\]+)?[/\\]globalStorage[/\\][^/\\]+$/,
      '',
    ),
  };
  const isInstalled = context.extensionMode === vscode.ExtensionMode.Production;
  return {
    version,
    dist: context.asAbsolutePath('dist'),
    node: process.execPath,
    editor: isInstalled ? editor : undefined,
  };
}
