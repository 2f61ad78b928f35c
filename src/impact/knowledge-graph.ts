import path from 'node:path';
import { MisslogError } from '../project/errors';
import { isFile, isFolder } from '../project/file-kind';
import { pace } from '../project/pace';
import { isInside, realPath, relativePath } from '../project/paths';
import type { Project } from '../project/project';
import { listed } from '../project/wording';
import type { Dependents, Direction, GraphStatus, Hub, LayerDetail, LayerList, Neighbours, Path } from './answers';
import { buildSnapshot, type Progress } from './build-snapshot';
import { didYouMean } from './closest';
import { layeringOf } from './layers';
import { Links, type Reached } from './links';
import { notReadIn, noteOn } from './not-read';
import { type KnownFile, loadSnapshot, saveSnapshot, type Snapshot } from './snapshot';
import { survey } from './survey';

export interface UpdateOptions {
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
}

/**
 * Which of a project's files import which. A question is answered as of the last `update`, and the first one updates.
 * A file is named from the root or in full, and a Go package by its folder.
 */
export class KnowledgeGraph {
  private snapshot: Snapshot | undefined;
  private links: Links | undefined;
  private updating: Promise<unknown> = Promise.resolve();
  private readonly readings = new Map<string, KnownFile>();

  constructor(private readonly project: Project) {}

  async update(options: UpdateOptions = {}): Promise<void> {
    await this.updated(options);
  }

  /** How the graph stands, without updating it. */
  async status(): Promise<GraphStatus> {
    const snapshot = (this.snapshot ??= loadSnapshot(this.project));
    const changed = (await survey(this.project, snapshot, pace())).changed.size;
    if (!snapshot) {
      return { files: null, imports: null, unresolved: null, notRead: [], builtAt: null, isFresh: false, changed };
    }
    const count = (counts: (target: string | null | undefined) => boolean) =>
      snapshot.files.reduce((sum, { imports = [] }) => sum + imports.filter(({ target }) => counts(target)).length, 0);
    return {
      files: snapshot.files.filter(({ imports }) => imports).length,
      imports: count((target) => typeof target === 'string'),
      unresolved: count((target) => target === null),
      notRead: notReadIn(snapshot.files),
      builtAt: snapshot.builtAt,
      isFresh: changed === 0,
      changed,
    };
  }

  /** Says which code is not read, and so may be missing from any answer. */
  async note(): Promise<string | undefined> {
    return noteOn(await this.current(), []);
  }

  /** Every file of the project, read or not. */
  async files(): Promise<string[]> {
    return [...(await this.current()).files.keys()];
  }

  /** The one file that a name stands for, or those of a Go package. */
  async filesOf(name: string): Promise<string[]> {
    return (await this.find(name)).starts;
  }

  async neighbours(name: string, depth = 1, direction: Direction = 'both'): Promise<Neighbours> {
    requireCount('depth', depth);
    const { links, file, starts } = await this.find(name);
    const isRead = starts.some((each) => links.files.get(each)?.imports);
    const unresolved = starts
      .flatMap((each) => links.files.get(each)?.imports ?? [])
      .filter(({ target }) => target === null)
      .map(({ specifier, line }) => ({ specifier, line }));
    return {
      file,
      ...(direction !== 'dependents' && { imports: isRead ? links.walk(starts, 'imports', depth) : null, unresolved }),
      ...(direction !== 'imports' && { dependents: dependentsOf(links, starts, depth) }),
      note: noteOn(links, starts),
    };
  }

  async dependents(name: string, transitive = false): Promise<Dependents> {
    const { links, file, starts } = await this.find(name);
    return { file, dependents: dependentsOf(links, starts, transitive ? Infinity : 1), note: noteOn(links, starts) };
  }

  /** A shortest chain of imports from one file to the other, or else the other way round. */
  async path(fromName: string, toName: string): Promise<Path> {
    const [from, to] = [await this.find(fromName), await this.find(toName)];
    const forward = from.links.chain(from.starts, to.starts);
    const steps = forward ?? from.links.chain(to.starts, from.starts);
    const note = steps ? undefined : noteOn(from.links, [...from.starts, ...to.starts]);
    return { from: from.file, to: to.file, steps: steps ?? null, isReversed: !forward && steps !== undefined, note };
  }

  async layers(): Promise<LayerList> {
    const layering = layeringOf(this.project, await this.current());
    return { ...layering, layers: layering.layers.map((layer) => ({ ...layer, files: layer.files.length })) };
  }

  async layer(name: string): Promise<LayerDetail> {
    const { source, guard, layers } = layeringOf(this.project, await this.current());
    const layer = layers.find((each) => each.name === name);
    if (!layer) {
      const names = layers.map((each) => each.name);
      const known = names.length > 0 && names.length <= 12 ? ` There are ${listed(names)}.` : didYouMean(name, names);
      throw new MisslogError(`There is no layer called "${name}".${known}`);
    }
    const dependents = layers.flatMap(({ name: other, imports }) =>
      imports.filter((each) => each.layer === name).map(({ count }) => ({ layer: other, count })),
    );
    return { source, guard, ...layer, dependents };
  }

  /** The files and Go packages that the most files import. */
  async hubs(top = 10): Promise<Hub[]> {
    requireCount('number of hubs', top);
    const links = await this.current();
    return [...links.incoming]
      .map(([file, incoming]) => ({ file, dependents: incoming.filter(({ line }) => line !== null).length }))
      .filter(({ dependents }) => dependents > 0)
      .sort((a, b) => b.dependents - a.dependents || (a.file < b.file ? -1 : 1))
      .slice(0, top)
      .map((hub) => ({ ...hub, imports: links.importCount(hub.file) }));
  }

  /** One update at a time: the second then finds little to do. */
  private updated({ signal, onProgress }: UpdateOptions): Promise<Links> {
    const update = this.updating.then(async () => {
      const pause = pace(signal);
      let snapshot = (this.snapshot ??= loadSnapshot(this.project));
      const found = await survey(this.project, snapshot, pause);
      if (!snapshot || found.changed.size > 0) {
        snapshot = await buildSnapshot(this.project, snapshot, found, { pause, onProgress, readings: this.readings });
        [this.snapshot, this.links] = [snapshot, undefined];
        this.readings.clear();
        await saveSnapshot(this.project, snapshot);
      }
      return (this.links ??= await Links.of(snapshot, pause));
    });
    this.updating = update.catch(() => undefined);
    return update;
  }

  private async current(): Promise<Links> {
    return this.links ?? this.updated({});
  }

  private async find(name: string): Promise<{ links: Links; file: string; starts: string[] }> {
    const { root } = this.project;
    const links = await this.current();
    const absolute = path.resolve(root, links.files.has(name) ? name : name.replaceAll('\\', '/'));
    const spellings = [absolute, realPath(absolute)].filter((each) => isInside(root, each));
    if (spellings.length === 0) throw new MisslogError(`${name} is outside the project.`);
    for (const file of spellings.map((each) => relativePath(root, each) || '.')) {
      if (links.files.has(file)) return { links, file, starts: [file] };
      const starts = links.members.get(`${file}/`);
      if (starts) return { links, file: `${file}/`, starts };
    }
    if (isFolder(absolute)) throw new MisslogError(`"${name}" is a folder. Name a file in it.`);
    if (isFile(absolute)) throw new MisslogError(`${name} is not in the graph, which leaves out what git ignores.`);
    const hint = didYouMean(relativePath(root, absolute), links.files.keys());
    throw new MisslogError(`The project has no file ${name}.${hint}`);
  }
}

/** Of a file that is not read, such as one in Rust, it is no finding that nothing was seen to import it. */
function dependentsOf(links: Links, starts: readonly string[], depth: number): Reached[] | null {
  const found = links.walk(starts, 'dependents', depth);
  return found.length > 0 || starts.some((file) => links.files.get(file)?.imports) ? found : null;
}

function requireCount(what: string, value: number): void {
  if (!Number.isInteger(value) || value < 1) {
    throw new MisslogError(`The ${what} must be a whole number from 1, and is ${value}.`);
  }
}
