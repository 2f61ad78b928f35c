import * as vscode from 'vscode';
import { version } from '../package.json';
import { registerCodeActions } from './editor/code-actions';
import { registerCommands } from './editor/commands';
import { Diagnostics } from './editor/diagnostics';
import { HarnessView } from './editor/harness-view';
import { Messages } from './editor/messages';
import { MissesView } from './editor/misses-view';
import { PlanPreview } from './editor/plan-preview';
import { StatusItem } from './editor/status-item';
import { Workspace } from './editor/workspace';

/** What the editor tests look at. It is not an API for other extensions. */
export interface Surfaces {
  readonly workspace: Workspace;
  readonly harness: HarnessView;
  readonly misses: MissesView;
  readonly status: StatusItem;
}

/** Registers everything and returns. The projects are read afterwards. */
export function activate(context: vscode.ExtensionContext): Surfaces {
  const own = <Owned extends vscode.Disposable>(owned: Owned): Owned => {
    context.subscriptions.push(owned);
    return owned;
  };
  const host = {
    version,
    dist: context.asAbsolutePath('dist'),
    node: process.execPath,
    extensionFolder: context.extensionPath,
  };
  const messages = own(new Messages());
  const workspace = own(new Workspace(host, messages));
  const preview = own(new PlanPreview());
  own(registerCodeActions(own(new Diagnostics(workspace))));
  own(registerCommands({ workspace, messages, preview, host }));
  return {
    workspace,
    harness: own(new HarnessView(workspace)),
    misses: own(new MissesView(workspace)),
    status: own(new StatusItem(workspace)),
  };
}
