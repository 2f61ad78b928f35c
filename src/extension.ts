import path from 'node:path';
import * as vscode from 'vscode';
import { version } from '../package.json';
import { registerCommands } from './editor/commands/register-commands';
import { Messages } from './editor/display/messages';
import { ProjectTree } from './editor/display/project-tree';
import { McpProvider } from './editor/setup/mcp-api';
import type { Started, ViewName } from './editor/start';
import type { Host } from './setup/runtime';

/** What the editor tests look at. It is not an API for other extensions. */
export interface Activated {
  readonly started: Promise<Started>;
  readonly trees: Record<ViewName, ProjectTree>;
  readonly mcp: McpProvider;
}

/** Registers what the editor may call, and returns. The rest is loaded afterwards, and each of these waits for it. */
export function activate(context: vscode.ExtensionContext): Activated {
  const messages = new Messages();
  const showsMisses = (): boolean => trees.misses.view.visible;
  const started = import('./editor/start').then(({ start }) =>
    start(context, { host: hostOf(context), messages, showsMisses }),
  );
  started.catch((error: unknown) => messages.fail(error));

  const treeOf = (name: ViewName) => {
    const source = started.then(({ workspace, contents }) => ({ workspace, content: contents[name] }));
    return new ProjectTree(`misslog.${name}`, source, messages);
  };
  const trees = {
    harness: treeOf('harness'),
    misses: treeOf('misses'),
    sessions: treeOf('sessions'),
    memories: treeOf('memories'),
    runs: treeOf('runs'),
  };
  const mcp = new McpProvider(started, messages);
  context.subscriptions.push(messages, ...Object.values(trees), mcp, registerCommands(started, messages));
  return { started, trees, mcp };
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
