import * as vscode from 'vscode';
import type { Messages } from '../display/messages';
import { Owner } from '../workspace/owner';
import type { McpServers } from './mcp-server';

export interface Definition {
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
  readonly lm?: { registerMcpServerDefinitionProvider?(id: string, provider: McpProvider): vscode.Disposable };
}

export const api = vscode as McpApi;

/** The editor wants it registered on activation, which is before the projects are known. */
export class McpProvider extends Owner {
  private readonly changed = this.own(new vscode.EventEmitter<void>());
  readonly onDidChangeMcpServerDefinitions = this.changed.event;

  constructor(
    private readonly started: Promise<{ readonly mcpServers: McpServers }>,
    messages: Messages,
  ) {
    super();
    started.then(
      ({ mcpServers }) => this.own(mcpServers.onDidChange(() => this.changed.fire())),
      () => undefined,
    );
    try {
      const registration = api.lm?.registerMcpServerDefinitionProvider?.('misslog', this);
      if (registration) this.own(registration);
    } catch (error) {
      // An editor may have the function and keep it for its own extensions.
      messages.log(error);
    }
  }

  async provideMcpServerDefinitions(): Promise<Definition[]> {
    return (await this.started).mcpServers.definitions();
  }
}
