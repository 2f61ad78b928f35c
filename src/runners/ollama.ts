import { fieldsOf, nameOf, textOf } from '../agents/formats/payload';
import { numberOf } from '../agents/formats/transcript-text';
import type { LocalServer } from './local-server';

const ANSWER_TOKENS = 8192;
/** Few enough for code and for languages other than English. */
const BYTES_PER_TOKEN = 2;

export const ollama: LocalServer = {
  id: 'ollama',
  name: 'Ollama',
  hostVariable: 'OLLAMA_HOST',
  port: 11434,
  howToStart: 'ollama serve',
  howToGet: (model) => `run "ollama pull ${model}"`,

  listPath: 'api/tags',
  modelsIn: ({ models }) =>
    (Array.isArray(models) ? models : []).map(fieldsOf).flatMap((model) => {
      const name = nameOf(model.name);
      const isForEmbedding = /embed|bert/i.test(`${name} ${textOf(fieldsOf(model.details).family)}`);
      return name && !isForEmbedding ? [{ name, relayedTo: nameOf(model.remote_host) }] : [];
    }),
  modelNamed: (name) => ({ name, relayedTo: /[:-]cloud$/.test(name) ? 'https://ollama.com' : undefined }),

  chatPath: 'api/chat',
  chatBody: (model, content, format, { temperature, answerTokens = ANSWER_TOKENS } = {}) => ({
    model,
    messages: [{ role: 'user', content }],
    format,
    stream: false,
    // Left to itself, it silently drops the part of a prompt that its small default context does not hold.
    truncate: false,
    options: { num_ctx: contextFor(content, answerTokens), num_predict: answerTokens, temperature },
  }),
  answerIn: ({ message, done, done_reason, prompt_eval_count, eval_count }) => ({
    text: textOf(fieldsOf(message).content),
    isCutOff: done_reason === 'length' || done === false,
    usage: { inputTokens: numberOf(prompt_eval_count), outputTokens: numberOf(eval_count) },
  }),

  embedPath: 'api/embed',
  vectorsIn: ({ embeddings }) => embeddings,
};

/** In coarse steps, since each new size loads the model again. */
function contextFor(prompt: string, answerTokens: number): number {
  return 2 ** Math.ceil(Math.log2(Buffer.byteLength(prompt) / BYTES_PER_TOKEN + answerTokens));
}
