import path from 'node:path';
import * as vscode from 'vscode';
import { AGENTS } from '../../agents/agents';
import { MODEL_VARIABLE } from '../../search/search';
import { hasMcpLauncher, planAddingMcp } from '../../setup/add-mcp';
import { MCP_BUNDLE } from '../../setup/run-scripts';
import { type Host, installRuntime } from '../../setup/runtime';
import type { CommandContext } from '../commands/command-context';
import { pickMany } from '../display/ask';
import type { Messages } from '../display/messages';
import { previewAndApply } from '../plans/preview-and-apply';
import { Owner } from '../workspace/owner';
import type { Workspace } from '../workspace/workspace';

interface Definition {
  readonly label: string;
  readonly command: string;
  readonly args: string[];
  readonly env: Record<string, string>;
  cwd?: vscode.Uri;
}

/** What VS Code has from 1.101 on. The typings are those of 1.99, the oldest that we support. */
interface McpApi {
  readonly McpStdioServerDefinition?: new (
    label: string,
    command: string,
    args: string[],
    env: Record<string, string>,
    version: string,
  ) => Definition;
  readonly lm?: { registerMcpServerDefinitionProvider?(id: string, provider: McpServers): vscode.Disposable };
}

const MODEL_SETTING = 'misslog.embeddingModel';

const api = vscode as McpApi;

/** Offers the editor one server for each trusted project, and installs the one that a committed entry starts. */
export class McpServers extends Owner {
  private readonly changed = this.own(new vscode.EventEmitter<void>());
  readonly onDidChangeMcpServerDefinitions = this.changed.event;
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
    try {
      const registration = api.lm?.registerMcpServerDefinitionProvider?.('misslog', this);
      if (registration) this.own(registration);
    } catch (error) {
      // An editor may have the function and keep it for its own extensions.
      messages.log(error);
    }
  }

  provideMcpServerDefinitions(): Definition[] {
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

export async function addMcpServer(context: CommandContext): Promise<void> {
  const { project, agents: inUse } = await context.repository.current();
  const picked = await pickMany(
    AGENTS.map(({ id, name, mcp }) => ({
      id,
      label: name,
      description: mcp.file,
      detail: mcp.afterAdding,
      picked: inUse.includes(id),
    })),
    { title: 'Add the MCP Server to an Agent' },
  );
  if (!picked?.length) return;
  const ids = picked.map(({ id }) => id);
  const plan = await planAddingMcp(project, ids);
  if (plan.edits.length > 0) await previewAndApply(context, plan);
  else context.messages.inform(['The MCP server is already there.', ...(plan.notes ?? [])].join(' '));
  if (hasMcpLauncher(project)) await installRuntime(context.host);
}
