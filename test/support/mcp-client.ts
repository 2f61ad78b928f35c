import assert from 'node:assert/strict';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { CLI, type Scratch } from './scratch';

export interface Launch {
  readonly command?: string;
  readonly args?: string[];
  readonly env?: Record<string, string>;
  readonly cwd?: string;
}

const open: Client[] = [];

export async function closeServers(): Promise<void> {
  await Promise.all(open.splice(0).map((client) => client.close()));
}

/** The SDK's own client, connected to the built command unless an entry says what to start. */
export class Served {
  private constructor(readonly client: Client) {}

  static async in(scratch: Scratch, launch: Launch = {}): Promise<Served> {
    const { command = process.execPath, args = [CLI, 'mcp'], env, cwd = '.' } = launch;
    const client = new Client({ name: 'test', version: '1.0.0' });
    open.push(client);
    await client.connect(
      new StdioClientTransport({ command, args, cwd: scratch.path(cwd), env: { ...scratch.env, ...env } }),
    );
    return new Served(client);
  }

  /** The reply of a call that must succeed. */
  async text(name: string, input: object = {}): Promise<string> {
    const { isError, text } = await this.call(name, input);
    assert.ok(!isError, text);
    return text;
  }

  async json<Json = Record<string, unknown>>(name: string, input: object = {}): Promise<Json> {
    return JSON.parse(await this.text(name, input)) as Json;
  }

  /** The reply of a call that must fail. */
  async error(name: string, input: object): Promise<string> {
    const { isError, text } = await this.call(name, input);
    assert.ok(isError, text);
    return text;
  }

  private async call(name: string, input: object) {
    const { isError, content } = await this.client.callTool({ name, arguments: { ...input } });
    return { isError, text: content.map((part) => (part.type === 'text' ? part.text : '')).join('') };
  }
}
