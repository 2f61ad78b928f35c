import { once } from 'node:events';
import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import { connect, isIPv6 } from 'node:net';
import { type Fields, fieldsOf, textOf } from '../agents/formats/payload';
import type { Usage } from '../agents/formats/transcript';
import { codeOf, MisslogError } from '../project/errors';
import { parseJson } from '../project/json';
import { isRecord } from '../project/jsonc';
import { boundedRunner, failure, withinLimits } from './bounded-runner';
import type { Call } from './limits';
import { type Runner, textToSend } from './runner';

const LISTING_TIMEOUT_MS = 3000;
const CONNECTING_TIMEOUT_MS = 15_000;
const BOUNDS = ['minLength', 'maxLength', 'maxItems', 'pattern'];
const UNREACHABLE = ['ECONNREFUSED', 'ENOTFOUND', 'EAI_AGAIN', 'EHOSTUNREACH', 'ENETUNREACH', 'ETIMEDOUT'];

/** How one kind of model server is spoken to. */
export interface LocalServer {
  readonly id: string;
  readonly name: string;
  readonly hostVariable: string;
  /** In place of that variable's value. */
  readonly host?: string;
  readonly tokenVariable?: string;
  readonly port: number;
  readonly howToStart: string;
  howToGet(model: string): string;
  readonly listPath: string;
  /** Those that can chat. */
  modelsIn(list: Fields): LocalModel[];
  modelNamed(name: string): LocalModel;
  readonly chatPath: string;
  chatBody(model: string, text: string, schema?: object, sampling?: Sampling): object;
  answerIn(reply: Fields): { text?: string; isCutOff: boolean; usage: Usage };
  /** Takes `model` and a list as `input`. */
  readonly embedPath: string;
  /** In the order of the input. */
  vectorsIn(reply: Fields): unknown;
}

export interface Sampling {
  readonly temperature?: number;
  readonly answerTokens?: number;
}

export interface LocalModel {
  readonly name: string;
  /** The host to which the server hands this model's questions. */
  readonly relayedTo?: string;
}

/** One model of one server. Making it sends nothing. */
export function connection(server: LocalServer, model: LocalModel) {
  const address = addressOf(server);
  const name = `${model.name} (${server.name})`;
  const relay = model.relayedTo ? `, which passes it on to ${model.relayedTo}` : '';
  return {
    about: { id: `${server.id}:${model.name}`, name, destination: `${server.name} at ${address.host}${relay}` },
    post: async (path: string, call: Call, body: object): Promise<Fields> => {
      const reply = await exchange(server, new URL(path, address), call, body);
      const error = textOf(reply.error, fieldsOf(reply.error).message);
      if (error === undefined) return reply;
      if (!/model.* not found|invalid model identifier|no models loaded/i.test(error)) throw failure(name, error);
      throw new MisslogError(`${server.name} has no model "${model.name}", so ${server.howToGet(model.name)} first.`);
    },
  };
}

export function localRunner(server: LocalServer, model: LocalModel): Runner {
  const { about, post } = connection(server, model);
  return boundedRunner(about, async (question, call) => {
    const body = server.chatBody(model.name, textToSend(question), question.schema && shapeOf(question.schema));
    const reply = await post(server.chatPath, call, body);
    const { text = '', isCutOff } = server.answerIn(reply);
    if (isCutOff) throw new MisslogError(`${about.name} ran out of room before it had finished its answer.`);
    return text;
  });
}

/** These servers turn a schema into a grammar, and long bounds or some patterns crash that. The prompt has them all. */
function shapeOf(schema: object): object {
  const isBound = (key: string, value: unknown) => BOUNDS.includes(key) && typeof value !== 'object';
  return JSON.parse(
    JSON.stringify(schema, (key, value: unknown) => (isBound(key, value) ? undefined : value)),
  ) as object;
}

/** None where no such server answers, which is the usual case. */
export async function localRunners(server: LocalServer): Promise<Runner[]> {
  const list = await withinLimits(server.name, { timeoutMs: LISTING_TIMEOUT_MS }, (call) =>
    exchange(server, new URL(server.listPath, addressOf(server)), call),
  ).catch(() => ({}));
  return server.modelsIn(list).map((model) => localRunner(server, model));
}

/** Takes the forms that Ollama does: a host, a port after a colon, both, or a URL. */
export function addressOf({ hostVariable, host: chosen, port }: LocalServer): URL {
  const given = (chosen ?? process.env[hostVariable] ?? '').trim().replace(/^(["'])(.*)\1$/, '$2');
  const bracketed = isIPv6(given) ? `[${given}]` : given;
  const [, host = '', givenPort = port, folder = ''] = /^(.*?)(?::(\d+))?(\/.*)?$/.exec(bracketed) ?? [];
  const text = given.includes('://') ? given : `http://${host || '127.0.0.1'}:${givenPort}${folder}`;
  if (!/^https?:/i.test(text) || !URL.canParse(text)) {
    throw new MisslogError(`${hostVariable} must be an address such as 127.0.0.1:${port}, but it is "${given}".`);
  }
  const address = new URL(text);
  // The same variable tells the server where to listen, and "everywhere" is no place to connect to.
  if (address.hostname === '0.0.0.0') address.hostname = '127.0.0.1';
  if (address.hostname === '[::]') address.hostname = '[::1]';
  address.pathname = address.pathname.replace(/(?:\/v1)?\/?$/, '/');
  return address;
}

/** Connects, and sends nothing. */
export async function requireListening(server: LocalServer): Promise<void> {
  const url = addressOf(server);
  const socket = connect(
    Number(url.port) || (url.protocol === 'https:' ? 443 : 80),
    url.hostname.replace(/[[\]]/g, ''),
  );
  await once(socket, 'connect', { signal: AbortSignal.timeout(CONNECTING_TIMEOUT_MS) })
    .catch(() => Promise.reject(notRunning(server, url)))
    .finally(() => socket.destroy());
}

function notRunning({ name, howToStart, hostVariable }: LocalServer, { host }: URL): MisslogError {
  return new MisslogError(`${name} is not running at ${host}, so run "${howToStart}" or set ${hostVariable}.`);
}

/** Not `fetch`, which follows redirects to other hosts and gives up on a slow model after five minutes. */
async function exchange(server: LocalServer, url: URL, { signal, counted }: Call, body?: object): Promise<Fields> {
  const { name, tokenVariable } = server;
  const token = tokenVariable && process.env[tokenVariable];
  const headers = { 'content-type': 'application/json', ...(token && { authorization: `Bearer ${token}` }) };
  const options = { method: body ? 'POST' : 'GET', headers, signal, agent: false };
  const request = (url.protocol === 'https:' ? https : http).request(url, options).end(body && JSON.stringify(body));
  let text = '';
  let status: number | undefined;
  try {
    const [response] = (await once(request, 'response')) as [IncomingMessage];
    status = response.statusCode;
    for await (const piece of response.setEncoding('utf8')) text += counted(piece as string);
  } catch (error) {
    if (codeOf(error) === 'ECONNRESET') throw new MisslogError(`${name} hung up before it had answered.`);
    if (!UNREACHABLE.includes(codeOf(error) ?? '')) throw error;
    throw notRunning(server, url);
  }
  if (status === 401) {
    throw new MisslogError(
      `${name} asks you to sign in${tokenVariable ? `, so set ${tokenVariable} to its token` : ''}.`,
    );
  }
  const reply = parseJson(text);
  if (isRecord(reply) && (status === 200 || reply.error)) return reply;
  throw new MisslogError(`The server at ${url.host} does not answer as ${name} does (HTTP ${status}).`);
}
