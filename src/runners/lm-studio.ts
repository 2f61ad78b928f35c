import { fieldsOf, nameOf } from '../agents/formats/payload';
import { numberOf } from '../agents/formats/transcript-text';
import type { LocalServer } from './local-server';

export const lmStudio: LocalServer = {
  id: 'lmstudio',
  name: 'LM Studio',
  hostVariable: 'LMSTUDIO_HOST',
  tokenVariable: 'LM_API_TOKEN',
  port: 1234,
  howToStart: 'lms server start',
  howToGet: () => 'download and load it there',

  listPath: 'v1/models',
  modelsIn: ({ data }) =>
    (Array.isArray(data) ? data : []).flatMap((model) => {
      const name = nameOf(fieldsOf(model).id);
      return name && !/embed/i.test(name) ? [{ name }] : [];
    }),
  modelNamed: (name) => ({ name }),

  chatPath: 'v1/chat/completions',
  chatBody: (model, content, schema, sampling) => ({
    model,
    messages: [{ role: 'user', content }],
    response_format: schema && { type: 'json_schema', json_schema: { name: 'answer', schema } },
    stream: false,
    temperature: sampling?.temperature,
    max_tokens: sampling?.answerTokens,
  }),
  answerIn({ choices, usage }) {
    const { message, finish_reason } = fieldsOf(Array.isArray(choices) ? choices[0] : undefined);
    const { content, reasoning_content } = fieldsOf(message);
    const { prompt_tokens, completion_tokens } = fieldsOf(usage);
    // A schema also binds a reasoning model's thoughts, and its whole answer is then filed under those.
    return {
      text: nameOf(content, reasoning_content),
      isCutOff: finish_reason === 'length',
      usage: { inputTokens: numberOf(prompt_tokens), outputTokens: numberOf(completion_tokens) },
    };
  },

  embedPath: 'v1/embeddings',
  vectorsIn: ({ data }) =>
    (Array.isArray(data) ? data : [])
      .map(fieldsOf)
      .sort((a, b) => Number(a.index) - Number(b.index))
      .map(({ embedding }) => embedding),
};
