import path from 'node:path';
import { REPOSITORY } from '../../scripts/tool-cache';
import type { Question } from '../../src/runners/runner';

export const RECORDING = path.join(REPOSITORY, 'test/fixtures/ollama/replies.json');

const schema = { type: 'object', properties: { route: { enum: ['check'] } }, required: ['route'] };
const pattern = { type: 'string', minLength: 3000, maxLength: 9000, pattern: '^(?!x)\\w+$' };

/** What scripts/record-ollama asks the real server, by model. `tiny` takes a token for each byte. */
export const OLLAMA_CASES = {
  'an answer': ['tiny', { prompt: 'Which route?', schema }],
  'a prompt beyond the default context': ['tiny', { prompt: 'a'.repeat(6000), schema }],
  "a prompt beyond the model's context": ['short', { prompt: 'a'.repeat(6000) }],
  'a schema with long bounds': ['tiny', { prompt: 'Say it', schema: { type: 'object', properties: { pattern } } }],
  'an answer that does not end': ['tiny', { prompt: 'Go on', schema: { type: 'string' } }],
  'an unknown model': ['absent', { prompt: 'Hello' }],
  'a name that no model can have': ['no such name', { prompt: 'Hello' }],
  'a broken schema': ['tiny', { prompt: 'Hello', schema: { type: 'nonsense' } }],
  'a model that does not load': ['broken', { prompt: 'Hello' }],
} satisfies Record<string, [model: string, Question]>;

export const EMBEDDING_CASES = {
  'vectors of three texts': ['letters-embed', ['listen', 'jump', 'kitten']],
  "vectors with a text beyond the model's context": ['letters-embed', ['jump', 'テスト test '.repeat(40)]],
  'vectors from an unknown model': ['absent', ['listen']],
} satisfies Record<string, [model: string, texts: string[]]>;

export interface Exchange {
  readonly path: string;
  /** Of the body that was sent, so that a test notices when we send something else. */
  readonly digest: string;
  readonly status: number;
  readonly reply: string;
}

export interface Recording {
  readonly version: string;
  readonly exchanges: Record<string, Exchange>;
}
