import { maskSecrets } from '../inbox/mask-secrets';
import { withoutFrontMatter } from '../lessons/lesson';
import type { Project } from '../project/project';
import { rememberedFor } from '../project/remembered';
import { sha256 } from '../project/sha256';
import { oneLine } from '../project/wording';
import type { Embedder } from '../runners/embedder';
import type { Entry, Match } from './entry';
import { VectorCache } from './vector-cache';

/** Small embedding models read 256 to 512 tokens, and drop the rest. */
const PASSAGE = /\S[^]{0,999}$|\S[^]{499,999}(?=\s)|\S[^]{0,999}/gu;
const MOST_PASSAGES = 32;
const TEXTS_A_STEP = 16;

export interface Indexing {
  readonly signal?: AbortSignal;
  readonly onProgress?: (done: number, total: number) => void;
}

const textOf = rememberedFor(({ title, content }: Entry) => ({ key: sha256(`${title}\n${content}`) }));

/** Search by meaning, with one model. */
export class VectorIndex {
  private readonly cache: VectorCache;

  constructor(
    project: Project,
    readonly embedder: Embedder,
  ) {
    this.cache = new VectorCache(project, embedder.id);
  }

  /** Vectors of another size are from another model that had the same name. */
  lacking(entries: readonly Entry[], size?: number): Entry[] {
    return entries.filter((entry) => {
      const length = this.cache.get(textOf(entry).key)?.[0]?.length;
      return length === undefined || length !== (size ?? length);
    });
  }

  /** Stores as it goes, so that an interrupted run is not lost. */
  async embed(entries: readonly Entry[], { signal, onProgress }: Indexing): Promise<void> {
    const texts = [...new Map(entries.map((entry) => [textOf(entry).key, entry]))];
    for (let start = 0; start < texts.length; start += TEXTS_A_STEP) {
      onProgress?.(start, texts.length);
      const step = await Promise.all(
        texts.slice(start, start + TEXTS_A_STEP).map(async ([key, entry]) => ({ key, own: await passagesOf(entry) })),
      );
      const passages = step.flatMap(({ own }) => own);
      const vectors = await this.embedder.embed(passages, signal);
      await Promise.all(step.map(({ key, own }) => this.cache.set(key, vectors.splice(0, own.length))));
    }
  }

  /** Best first. An entry is as near as its nearest passage. */
  async find(query: string, entries: readonly Entry[], indexing: Indexing): Promise<Match[]> {
    const [asked = new Float32Array()] = await this.embedder.embed([await maskSecrets(query)], indexing.signal);
    await this.embed(this.lacking(entries, asked.length), indexing);
    return entries
      .map((entry) => {
        const passages = this.cache.get(textOf(entry).key) ?? [];
        return { entry, score: Math.max(...passages.map((vector) => cosine(asked, vector))) };
      })
      .filter(({ score }) => score > 0)
      .sort((a, b) => b.score - a.score);
  }

  dropAllBut(entries: readonly Entry[]): void {
    this.cache.dropOthers(new Set(entries.map((entry) => textOf(entry).key)));
  }
}

/** Masked before it is cut, since half a secret is not recognised. Each passage says whose it is. */
async function passagesOf({ title, content }: Entry): Promise<string[]> {
  const heading = oneLine(await maskSecrets(title), 200);
  const passages = withoutFrontMatter(await maskSecrets(content)).match(PASSAGE) ?? [''];
  return passages
    .slice(0, MOST_PASSAGES)
    .map((passage) => (heading && passage.includes(heading) ? passage : `${heading}\n${passage}`).trim() || '-');
}

function cosine(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let index = 0; index < a.length; index++) sum += (a[index] ?? 0) * (b[index] ?? 0);
  return Math.min(sum, 1);
}
