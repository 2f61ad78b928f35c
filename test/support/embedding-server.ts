import { serve } from './scripted-model';

const TOPICS = [/deploy|ship/gi, /invoice|payment/gi, /database|postgres/gi];

export interface EmbeddingServer {
  readonly url: string;
  /** All that it was sent. */
  readonly texts: string[];
  close(): void;
}

/** Answers as Ollama and as LM Studio. A vector counts the words of each topic. The model `mute` gives none. */
export async function serveEmbeddings(size = TOPICS.length): Promise<EmbeddingServer> {
  const texts: string[] = [];
  const vectorOf = (text: string) =>
    Array.from({ length: size }, (_, index) => text.match(TOPICS[index] ?? /(?!)/)?.length ?? 0);
  const server = await serve(({ url }, body, response) => {
    const { model, input } = JSON.parse(body) as { model: string; input: string[] };
    texts.push(...input);
    const embeddings = model === 'mute' ? [] : input.map(vectorOf);
    const data = embeddings.map((embedding, index) => ({ index, embedding })).reverse();
    response.end(JSON.stringify(url === '/api/embed' ? { embeddings } : url === '/v1/embeddings' ? { data } : {}));
  });
  return { ...server, texts };
}
