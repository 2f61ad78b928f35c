import { readConfig } from '../config/read-config';
import { maskSecrets } from '../inbox/mask-secrets';
import { MemoryReader } from '../memories/memory-reader';
import { readMissLog } from '../misses/read-log';
import { MisslogError } from '../project/errors';
import type { Project } from '../project/project';
import { embedderFor } from '../runners/embedder';
import { type Entry, inScope, type Match, memoryEntries, missEntries, type Scope } from './entry';
import { snippetOf } from './snippet';
import { TextIndex } from './text-index';
import { type Indexing, VectorIndex } from './vector-index';

export const MODEL_VARIABLE = 'MISSLOG_EMBED_MODEL';
const NO_MODEL = `No embedding model is set. Set ${MODEL_VARIABLE} to ollama:NAME or lmstudio:NAME.`;

export interface SearchOptions extends Indexing {
  readonly scope?: Scope;
  readonly limit?: number;
  /** By meaning where a model is set, unless this says otherwise. */
  readonly by?: 'text' | 'meaning';
  readonly minScore?: number;
  /** For results that go to a model. */
  readonly masksSecrets?: boolean;
  /** No other query will follow, so no index is kept for one. */
  readonly isOnlyQuery?: boolean;
}

export interface Found {
  readonly results: (Entry & { readonly snippet: string; readonly score: number })[];
  readonly by: 'text' | 'meaning';
  /** Why it was not by meaning after all, or what could not be read. */
  readonly note?: string;
}

export interface VectorStatus {
  readonly model: string | null;
  /** Where the texts go. */
  readonly destination: string | null;
  readonly total: number;
  readonly indexed: number;
  readonly note?: string;
}

/** Keeps its indexes between calls. Each call sees the files as they are then. */
export class Search {
  private readonly reader: MemoryReader;
  private readonly text = new TextIndex();
  readonly model: string | undefined;
  private unread: string | undefined;
  private vectors: VectorIndex | undefined;

  /** `model` is the person's own choice. Nothing in a repository may set it, since memories are sent to it. */
  constructor(
    private readonly project: Project,
    model?: string,
  ) {
    this.reader = new MemoryReader(project);
    this.model = [model, process.env[MODEL_VARIABLE]].map((each) => each?.trim()).find(Boolean);
  }

  /** `entries` saves reading the disk again for each key that is typed. */
  async find(query: string, options: SearchOptions = {}, entries?: readonly Entry[]): Promise<Found> {
    if (!query.trim()) throw new MisslogError('Say what to search for.');
    const { limit = 10, minScore = 0, masksSecrets } = options;
    const { matches, by, note: fallback } = await this.matches(query, entries ?? (await this.entries()), options);
    const best = matches.filter(({ score }) => score >= minScore).slice(0, limit);
    const results = best.map(async ({ entry, score }) => {
      const shown = masksSecrets ? await masked(entry) : entry;
      return { ...shown, snippet: snippetOf(shown, query), score: Number(score.toPrecision(3)) };
    });
    const note = [fallback, this.unread].filter(Boolean).join(' ');
    return { results: await Promise.all(results), by, ...(note && { note }) };
  }

  /** Connects to nothing. */
  async vectorStatus(scope?: Scope): Promise<VectorStatus> {
    const entries = (await this.entries()).filter(inScope(scope));
    const total = entries.length;
    if (!this.model) return { model: null, destination: null, total, indexed: 0, note: NO_MODEL };
    const vectors = this.vectorIndex();
    const { id: model, destination } = vectors.embedder;
    return { model, destination, total, indexed: total - vectors.lacking(entries).length };
  }

  /** Sends the texts that have no vector yet, or with `force` all of them. Fails where the server does. */
  async indexVectors(
    options: Indexing & { scope?: Scope; force?: boolean } = {},
  ): Promise<VectorStatus & { embedded: number }> {
    const vectors = this.vectorIndex();
    const all = await this.entries();
    const entries = all.filter(inScope(options.scope));
    const wanted = options.force ? entries : vectors.lacking(entries);
    await vectors.embed(wanted, options);
    vectors.dropAllBut(all);
    return { ...(await this.vectorStatus(options.scope)), embedded: wanted.length };
  }

  async entries(): Promise<Entry[]> {
    const { memories, notes } = await this.reader.read();
    const log = readMissLog(this.project, readConfig(this.project).log);
    const problems = [
      ...notes.filter(({ isProblem }) => isProblem),
      ...(log.misses.length > 0 ? [] : log.problems.filter(({ severity }) => severity === 'error')),
    ];
    this.unread = problems[0] && `Not everything could be searched. ${problems[0].message}`;
    return [...memoryEntries(memories), ...missEntries(log)];
  }

  private async matches(
    query: string,
    entries: readonly Entry[],
    options: SearchOptions,
  ): Promise<Omit<Found, 'results'> & { matches: Match[] }> {
    const { by = this.model ? 'meaning' : 'text', scope, signal } = options;
    let note: string | undefined;
    if (by === 'meaning') {
      try {
        const vectors = this.vectorIndex();
        const matches = await vectors.find(query, entries.filter(inScope(scope)), options);
        vectors.dropAllBut(entries);
        return { matches, by };
      } catch (error) {
        signal?.throwIfAborted();
        if (!(error instanceof MisslogError)) throw error;
        note = `Searched by text instead. ${error.message}`;
      }
    }
    const index = options.isOnlyQuery ? new TextIndex(query) : this.text;
    await index.update(entries);
    // The keys that were typed while it was indexed need no answer.
    signal?.throwIfAborted();
    return { matches: index.find(query, inScope(scope)), by: 'text', note };
  }

  private vectorIndex(): VectorIndex {
    if (!this.model) throw new MisslogError(NO_MODEL);
    return (this.vectors ??= new VectorIndex(this.project, embedderFor(this.project, this.model)));
  }
}

async function masked(entry: Entry): Promise<Entry> {
  return { ...entry, title: await maskSecrets(entry.title), content: await maskSecrets(entry.content) };
}
