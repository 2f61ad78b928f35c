import path from 'node:path';
import { AGENTS } from '../agents/agents';
import type { Agent } from '../agents/formats/agent';
import type { MemoryEntry, MemoryPlace, MemoryStore } from '../agents/formats/memories';
import { agentsInUse } from '../config/detect-agents';
import { readConfig } from '../config/read-config';
import { quarantineOf } from '../lessons/lesson';
import { type Lesson, LessonReader } from '../lessons/read-lessons';
import { messageOf } from '../project/errors';
import { pace } from '../project/pace';
import { displayPath, isInside, realPath } from '../project/paths';
import type { Project } from '../project/project';
import { sha256 } from '../project/sha256';
import { rootsOf } from '../sessions/find-transcripts';
import { EntryCache } from './entry-cache';
import { ledgerFile } from './ledger';
import type { Memory } from './memory';
import { originRemote } from './origin-remote';

/** Why an agent has no memories here, or what of them could not be read. */
export interface MemoryNote {
  agent: string;
  message: string;
  isProblem: boolean;
}

export interface MemoryReading {
  /** The latest first. */
  memories: Memory[];
  notes: MemoryNote[];
  /** When it began. */
  at: number;
  /** The stores that could be read whole. Only from one of these can a memory be seen to vanish. */
  stores: Set<string>;
  /** The ids of those that apply only to other repositories. */
  elsewhere: Set<string>;
}

/** All agents' memories of one project, and its lessons. A file is read again only once it has changed. */
export class MemoryReader {
  private readonly cache: EntryCache;
  private readonly lessons: LessonReader;
  private readonly made = new WeakMap<MemoryEntry | Lesson, Memory>();
  private readonly pause = pace();
  private queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly project: Project) {
    this.cache = new EntryCache(project);
    this.lessons = new LessonReader(project);
  }

  /** A memory that has not changed keeps its object. */
  read(): Promise<MemoryReading> {
    const reading = this.queue.then(() => this.readAll());
    this.queue = reading.catch(() => undefined);
    return reading;
  }

  /** Absolute paths of files and folders, which need not exist. A change in one of them may change this list. */
  async places(): Promise<string[]> {
    const ofAgents = this.placesOfAgents().map(async ({ agent, place }) => {
      const memories = await agent.memories();
      const stores = (await memories.stores(place)).flatMap((store) => [store.path, ...(store.companions ?? [])]);
      return [...stores, ...(memories.alsoWatch?.(place) ?? [])];
    });
    const found = await Promise.all(ofAgents.map((places) => places.catch(() => [])));
    return [...new Set([...found.flat(), ...this.lessons.places(), ledgerFile(this.project)])];
  }

  private async readAll(): Promise<MemoryReading> {
    const reading: MemoryReading = { memories: [], notes: [], at: Date.now(), stores: new Set(), elsewhere: new Set() };
    const inUse = agentsInUse(this.project, readConfig(this.project));
    for (const { agent, place } of this.placesOfAgents()) {
      await this.readAgent(agent, place, inUse.includes(agent.id), reading).catch(reportTo(reading, agent));
    }
    this.cache.settle();
    for (const lesson of this.lessons.each()) {
      reading.memories.push(this.once(lesson, () => fromLesson(lesson)));
      await this.pause();
    }
    // Two stores may hold one memory: an account's copy of a row, or a folder inside another.
    const latestFirst = reading.memories.sort((a, b) => (b.updatedAt ?? 0) - (a.updatedAt ?? 0));
    const ids = new Set<string>();
    return { ...reading, memories: latestFirst.filter(({ id }) => !ids.has(id) && ids.add(id)) };
  }

  private async readAgent(agent: Agent, place: MemoryPlace, isInUse: boolean, reading: MemoryReading): Promise<void> {
    const memories = await agent.memories();
    for (const store of await memories.stores(place)) {
      await this.readStore(agent, store, reading).catch(reportTo(reading, agent));
    }
    const own = reading.memories.filter((memory) => memory.agent === agent.id);
    const isExplained = reading.notes.some((note) => note.agent === agent.id);
    if (!isInUse || isExplained || own.some(({ scope }) => scope === 'repository')) return;
    const notYet = own.length > 0 ? undefined : `${agent.name} has saved no memories for this repository yet.`;
    const message = (await memories.whyNone(place)) ?? notYet;
    if (message) reading.notes.push({ agent: agent.id, message, isProblem: false });
  }

  private async readStore(agent: Agent, store: MemoryStore, reading: MemoryReading): Promise<void> {
    const { root } = this.project;
    const isInProject = isInside(root, store.path);
    const isInQuarantine = quarantineOf(root);
    let isKnown = true;
    for (const file of store.files()) {
      await this.pause();
      const real = realPath(file);
      if (isInQuarantine(real)) continue;
      // A link that came with the repository must not bring the user's other files into view.
      if (isInProject && !isInside(root, real)) continue;
      // A file inside a worktree is that worktree's own, unless git carries it to the others.
      const nameOfFile = () => (store.isCommitted || !isInProject ? displayPath(root, file) : file);
      const idFor = (key?: string) =>
        idOf(agent.id, key === undefined ? nameOfFile() : `${path.basename(file)} ${key}`);
      try {
        for (const entry of await this.cache.entriesOf(store, file)) {
          const { scope, key } = entry;
          if (scope === 'elsewhere') reading.elsewhere.add(idFor(key));
          else {
            const place = () => ({
              path: key === undefined ? displayPath(root, file) : undefined,
              store: store.path,
              isCommitted: store.isCommitted,
            });
            reading.memories.push(
              this.once(entry, () => ({ id: idFor(key), agent: agent.id, ...entry, scope, ...place() })),
            );
          }
        }
      } catch (error) {
        reportTo(reading, agent)(error);
        isKnown = false;
      }
    }
    if (isKnown) reading.stores.add(store.path);
  }

  private once(source: MemoryEntry | Lesson, make: () => Memory): Memory {
    const memory = this.made.get(source) ?? make();
    this.made.set(source, memory);
    return memory;
  }

  private placesOfAgents(): { agent: Agent; place: MemoryPlace }[] {
    const { root, gitDir, trusted } = this.project;
    let remote: Promise<string | undefined> | undefined;
    const shared = {
      root,
      gitDir,
      trusted,
      roots: rootsOf(this.project),
      origin: () => (remote ??= originRemote(this.project)),
    };
    return AGENTS.map((agent) => ({ agent, place: { ...shared, home: agent.homeFolder() } }));
  }
}

function fromLesson({ path, kind, title, content, updatedAt, isQuarantined }: Lesson): Memory {
  const id = idOf(kind, path);
  return {
    id,
    agent: null,
    title,
    content,
    scope: 'repository',
    type: kind,
    updatedAt,
    path,
    isQuarantined,
    isCommitted: true,
  };
}

function idOf(owner: string, name: string): string {
  return `${owner}-${sha256(name).slice(0, 10)}`;
}

function reportTo({ notes }: MemoryReading, { id }: Agent) {
  return (error: unknown) => void notes.push({ agent: id, message: messageOf(error), isProblem: true });
}
