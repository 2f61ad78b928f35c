import { messageOf, MisslogError } from '../project/errors';
import { type Project, requireTrust } from '../project/project';
import { withinLimits } from './bounded-runner';
import { connection } from './local-server';
import type { About } from './runner';
import { localModel } from './servers';

/** Few enough that a reply of the longest vectors stays within its limit. */
const TEXTS_A_CALL = 16;
const TOO_LONG = /context (?:length|size)|too (?:long|large)/i;
const SHORTEST_CUT = 64;

export interface Embedder extends About {
  /** One vector for each text, all of one size and of length 1. Every failure is a `MisslogError`. */
  embed(texts: readonly string[], signal?: AbortSignal): Promise<Float32Array[]>;
}

/** Sends nothing. `given` is `ollama:NAME` or `lmstudio:NAME`. */
export function embedderFor(project: Project, given: string): Embedder {
  requireTrust(project);
  const [server, model] = localModel(given, 'The embedding model');
  const { about, post } = connection(server, model);
  const ask = async (input: readonly string[], signal?: AbortSignal): Promise<unknown[]> => {
    try {
      const body = { model: model.name, input };
      const reply = await withinLimits(about.name, { signal }, (call) => post(server.embedPath, call, body));
      return [server.vectorsIn(reply)].flat();
    } catch (error) {
      // Ollama cuts a long text itself, but at times not short enough, and does not say which text it was.
      const [first = '', ...more] = input;
      if (!TOO_LONG.test(messageOf(error)) || (more.length === 0 && first.length < SHORTEST_CUT)) throw error;
      if (more.length === 0) return ask([first.slice(0, first.length / 2)], signal);
      const vectors: unknown[] = [];
      for (const text of input) vectors.push(...(await ask([text], signal)));
      return vectors;
    }
  };
  return {
    ...about,
    async embed(texts, signal) {
      const replies: unknown[] = [];
      for (let start = 0; start < texts.length; start += TEXTS_A_CALL) {
        replies.push(...(await ask(texts.slice(start, start + TEXTS_A_CALL), signal)));
      }
      const vectors = replies.filter(isVector);
      if (vectors.length === texts.length && vectors.every(({ length }) => length === vectors[0]?.length))
        return vectors.map(ofLengthOne);
      throw new MisslogError(`${about.name} did not give one vector for each text. Is it an embedding model?`);
    },
  };
}

function isVector(value: unknown): value is number[] {
  return Array.isArray(value) && value.length > 0 && value.every(Number.isFinite);
}

function ofLengthOne(vector: readonly number[]): Float32Array {
  const length = Math.sqrt(vector.reduce((sum, value) => sum + value * value, 0)) || 1;
  return new Float32Array(vector.map((value) => value / length));
}
