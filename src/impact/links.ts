import { posix } from 'node:path';
import { groupBy } from '../project/group-by';
import type { Pause } from '../project/pace';
import type { KnownFile, Snapshot } from './snapshot';

/** One file's use of another, or of a Go package. */
export interface Link {
  readonly from: string;
  readonly to: string;
  /** That of the first import. Null between the files of a Go package, which use each other without one. */
  readonly line: number | null;
}

/** A file that a walk came to. */
export interface Reached {
  readonly file: string;
  /** 1 for a direct neighbour. */
  readonly depth: number;
  /** The file before it on a shortest way. */
  readonly via: string;
  /** The line of the import, in whichever of the two is the importer. Null within a Go package. */
  readonly line: number | null;
}

export interface Step {
  readonly file: string;
  /** Where it imports the next one. Null for the last, and within a Go package. */
  readonly line: number | null;
}

/** What an import of this file names. In Go that is its package, whose files are linked as one to keep links few. */
export function unitOf(file: string): string {
  return /(?<!_test)\.go$/.test(file) ? packageOf(file) : file;
}

function packageOf(file: string): string {
  return `${posix.dirname(file)}/`;
}

/** A snapshot's imports, looked up from either end. */
export class Links {
  readonly files = new Map<string, KnownFile>();
  /** The files of each unit. */
  readonly members: ReadonlyMap<string, string[]>;
  /** By the importing file. */
  readonly outgoing = new Map<string, Link[]>();
  /** By the imported unit. */
  readonly incoming = new Map<string, Link[]>();

  private constructor(snapshot: Snapshot) {
    for (const file of snapshot.files) this.files.set(file.path, file);
    this.members = groupBy([...this.files.keys()], unitOf);
  }

  static async of(snapshot: Snapshot, pause: Pause): Promise<Links> {
    const links = new Links(snapshot);
    for (const file of snapshot.files) {
      await pause();
      if (file.imports) links.add(file);
    }
    return links;
  }

  /** The files that these import, or that import them, nearest first. Each comes once, so a cycle ends. */
  walk(starts: readonly string[], direction: 'imports' | 'dependents', maxDepth = Infinity): Reached[] {
    const reached = new Map<string, Reached>(starts.map((file) => [file, { file, depth: 0, via: file, line: null }]));
    const openedUnits = new Set<string>();
    const isNew = (unit: string) => openedUnits.size < openedUnits.add(unit).size;
    // A Map's iterator also visits what is added on the way.
    for (const { file: via, depth } of reached.values()) {
      if (depth >= maxDepth) break;
      const reach = (file: string, { line }: Link) => {
        if (!reached.has(file)) reached.set(file, { file, depth: depth + 1, via, line });
      };
      if (direction === 'imports') {
        for (const link of this.outgoing.get(via) ?? []) {
          if (isNew(link.to)) for (const file of this.members.get(link.to) ?? []) reach(file, link);
        }
      } else if (isNew(unitOf(via))) {
        for (const link of this.incoming.get(unitOf(via)) ?? []) reach(link.from, link);
      }
    }
    return [...reached.values()].slice(starts.length);
  }

  /** A shortest chain of imports from one of these files to one of those. */
  chain(starts: readonly string[], ends: readonly string[]): Step[] | undefined {
    const wanted = new Set(ends);
    const shared = starts.find((file) => wanted.has(file));
    if (shared !== undefined) return [{ file: shared, line: null }];
    const reached = this.walk(starts, 'imports');
    const end = reached.find(({ file }) => wanted.has(file));
    if (!end) return undefined;
    const byFile = new Map(reached.map((each) => [each.file, each]));
    const steps: Step[] = [{ file: end.file, line: null }];
    for (let at: Reached | undefined = end; at; at = byFile.get(at.via)) steps.push({ file: at.via, line: at.line });
    return steps.reverse();
  }

  /** How many other units a unit imports. Null where it was not read. */
  importCount(unit: string): number | null {
    const read = (this.members.get(unit) ?? []).filter((file) => this.outgoing.has(file));
    const imported = read.flatMap((file) => this.outgoing.get(file) ?? []).filter(({ to }) => to !== unit);
    return read.length > 0 ? new Set(imported.map(({ to }) => to)).size : null;
  }

  private add({ path: from, imports = [] }: KnownFile): void {
    const own = new Map<string, Link>();
    for (const { target: to, line } of imports) if (to && to !== from && !own.has(to)) own.set(to, { from, to, line });
    const around = packageOf(from);
    if (from.endsWith('.go') && !own.has(around)) own.set(around, { from, to: around, line: null });
    this.outgoing.set(from, [...own.values()]);
    for (const link of own.values()) {
      const others = this.incoming.get(link.to);
      if (others) others.push(link);
      else this.incoming.set(link.to, [link]);
    }
  }
}
