// All that activation leaves for afterwards: the projects, and whatever shows their state.
import type * as vscode from 'vscode';
import type { Services } from './commands/command-context';
import type { ViewContent } from './display/project-tree';
import { ReadOnlyDocuments } from './display/read-only-documents';
import { StatusItem } from './display/status-item';
import { DriftSchedules } from './drift/drift-schedules';
import { BlockNotices } from './findings/block-notices';
import { registerCodeActions } from './findings/code-actions';
import { Diagnostics } from './findings/diagnostics';
import { announceBrokenRules } from './harness/enforce-rule';
import { HARNESS_VIEW } from './harness/harness-view';
import { ItemLenses } from './harness/item-lenses';
import { MEMORIES_VIEW } from './memories/memories-view';
import { MISSES_VIEW } from './misses/misses-view';
import { PlanPreview } from './plans/plan-preview';
import { RunsView } from './runs/runs-view';
import { SESSIONS_VIEW } from './sessions/sessions-view';
import { McpServers } from './setup/mcp-server';
import { Workspace } from './workspace/workspace';

export type ViewName = 'harness' | 'misses' | 'sessions' | 'memories' | 'runs';

export interface Started extends Services {
  readonly contents: Record<ViewName, ViewContent>;
  readonly status: StatusItem;
  readonly mcpServers: McpServers;
}

export function start(
  { subscriptions, workspaceState }: vscode.ExtensionContext,
  given: Pick<Services, 'host' | 'messages' | 'showsMisses'>,
): Started {
  const own = <Owned extends vscode.Disposable>(owned: Owned): Owned => {
    subscriptions.push(owned);
    return owned;
  };
  const { host, messages } = given;
  const workspace = own(new Workspace(host, messages));
  const services = { ...given, workspace, preview: own(new PlanPreview()), documents: own(new ReadOnlyDocuments()) };
  own(registerCodeActions(workspace, own(new Diagnostics(workspace))));
  own(new BlockNotices(workspace, messages));
  own(new DriftSchedules(services));
  own(announceBrokenRules(workspace, messages, workspaceState));
  own(new ItemLenses(workspace));
  const runs = own(new RunsView(workspace, messages));
  return {
    ...services,
    contents: { harness: HARNESS_VIEW, misses: MISSES_VIEW, sessions: SESSIONS_VIEW, memories: MEMORIES_VIEW, runs },
    status: own(new StatusItem(workspace)),
    mcpServers: own(new McpServers(workspace, host, messages)),
  };
}
