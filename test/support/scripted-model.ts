import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

/** One answer of the model. When the steps run out, it says "Done." to everything. */
export type Step =
  | { shell: string }
  | { write: string; text: string }
  /** Any other tool of one agent's, by its own name. */
  | { tool: string; input: object }
  | { say: string };

/** How one agent's API is spoken. */
export interface Protocol {
  /** False for side requests, such as naming the session, which take no step. */
  isTurn(url: string, body: string): boolean;
  /** The server-sent events of one answer. Text is sent as it is. */
  events(step: Step, id: number): (object | string)[];
}

export interface ScriptedModel {
  readonly url: string;
  /** The body of each request of the conversation: all that the model was told. */
  readonly requests: string[];
  /** The keys with which those requests signed in. */
  readonly keys: Set<string>;
  close(): void;
}

export async function serveModel(protocol: Protocol, steps: readonly Step[]): Promise<ScriptedModel> {
  const requests: string[] = [];
  const keys = new Set<string>();
  const server = await serve((request, body, response) => {
    const isTurn = protocol.isTurn(request.url ?? '', body);
    const { authorization, 'x-api-key': anthropic, 'x-goog-api-key': google } = request.headers;
    if (isTurn) keys.add(String(anthropic ?? google ?? authorization).replace(/^Bearer /, ''));
    const step = (isTurn ? steps[requests.push(body) - 1] : undefined) ?? { say: 'Done.' };
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.end(protocol.events(step, requests.length).map(frameOf).join(''));
  });
  return { ...server, requests, keys };
}

export type Answerer = (request: IncomingMessage, body: string, response: ServerResponse) => void;

/** On a free port of loopback. */
export async function serve(answer: Answerer): Promise<Pick<ScriptedModel, 'url' | 'close'>> {
  const server = createServer((request, response) => {
    void text(request).then((body) => answer(request, body, response));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => server.close().closeAllConnections(),
  };
}

function frameOf(event: object | string): string {
  if (typeof event === 'string') return `data: ${event}\n\n`;
  return `${'type' in event ? `event: ${String(event.type)}\n` : ''}data: ${JSON.stringify(event)}\n\n`;
}
