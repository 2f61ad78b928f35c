import path from 'node:path';
import * as vscode from 'vscode';
import { hasMcpLauncher } from '../../setup/add-mcp';
import { MCP_BUNDLE } from '../../setup/run-scripts';
import { type Host, installRuntime } from '../../setup/runtime';
import type { Messages } from '../display/messages';
import { Owner } from '../workspace/owner';
import type { Workspace } from '../workspace/workspace';
import { api, type Definition } from './mcp-api';

const MODEL_SETTING = 'misslog.embeddingModel';

/** Offers the editor one server for each trusted project, and installs the one that a committed entry starts. */
export class McpServers extends Owner {
  private readonly changed = this.own(new vscode.EventEmitter<void>());
  readonly onDidChange = this.changed.event;
  private offered = '';
  private isInstalled = false;

  constructor(
    private readonly workspace: Workspace,
    private readonly host: Host,
    private readonly messages: Messages,
  ) {
    super();
    this.own(workspace.onDidChange(() => this.update()));
    this.own(
      vscode.workspace.onDidChangeConfiguration(
        (event) => event.affectsConfiguration(MODEL_SETTING) && this.changed.fire(),
      ),
    );
    this.update();
  }

  async definitions(): Promise<Definition[]> {
    const { MODEL_VARIABLE } = await import('../../search/search');
    const { McpStdioServerDefinition } = api;
    const { node, dist, version } = this.host;
    const model = vscode.workspace.getConfiguration().get<string>(MODEL_SETTING);
    // 1.99 has an early form of the class, and no way to register it.
    if (!McpStdioServerDefinition || !api.lm?.registerMcpServerDefinitionProvider) return [];
    return this.trusted.map(({ name, project }, index, all) => {
      const isAmbiguous = all.some((other, at) => at !== index && other.name === name);
      const label = all.length === 1 ? 'Misslog' : `Misslog (${isAmbiguous ? project.root : name})`;
      const env = { ELECTRON_RUN_AS_NODE: '1', ...(model && { [MODEL_VARIABLE]: model }) };
      const definition = new McpStdioServerDefinition(label, node, [path.join(dist, MCP_BUNDLE)], env, version);
      return Object.assign(definition, { cwd: vscode.Uri.file(project.root) });
    });
  }

  private get trusted() {
    return this.workspace.repositories.filter(({ project }) => project.trusted);
  }

  private update(): void {
    if (!this.isInstalled && this.trusted.some(({ project }) => hasMcpLauncher(project))) {
      this.isInstalled = true;
      installRuntime(this.host).catch((error: unknown) => this.messages.fail(error));
    }
    const roots = this.trusted.map(({ project }) => project.root).join('\0');
    if (roots !== this.offered) this.changed.fire();
    this.offered = roots;
  }
}
