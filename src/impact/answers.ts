// What the graph answers, as plain data. Null stands for "not known", and is never the same as none.
import type { Layer, Layering } from './layers';
import type { Reached, Step } from './links';
import type { NotRead } from './not-read';

export const DIRECTIONS = ['both', 'imports', 'dependents'] as const;
export type Direction = (typeof DIRECTIONS)[number];

/** The counts and `builtAt` are null until the graph is first built. */
export interface GraphStatus {
  /** Those whose imports were read. */
  readonly files: number | null;
  /** Those of the project's own files. */
  readonly imports: number | null;
  /** Imports that name a file of the project which is not there. */
  readonly unresolved: number | null;
  readonly notRead: readonly NotRead[];
  readonly builtAt: string | null;
  readonly isFresh: boolean;
  /** How many files are new, changed or deleted since. */
  readonly changed: number;
}

export interface Dependents {
  readonly file: string;
  readonly dependents: readonly Reached[] | null;
  /** What was not read, and so may be missing from the answer. */
  readonly note?: string;
}

/** A direction that was not asked for is left out. */
export interface Neighbours extends Omit<Dependents, 'dependents'> {
  readonly imports?: readonly Reached[] | null;
  readonly unresolved?: readonly { readonly specifier: string; readonly line: number }[];
  readonly dependents?: readonly Reached[] | null;
}

export interface Path {
  readonly from: string;
  readonly to: string;
  /** Each imports the next. Null where no chain was found. */
  readonly steps: readonly Step[] | null;
  /** The steps lead from `to` to `from`, as none lead the way that was asked. */
  readonly isReversed: boolean;
  readonly note?: string;
}

export interface LayerList extends Omit<Layering, 'layers'> {
  readonly layers: readonly (Omit<Layer, 'files'> & { readonly files: number })[];
}

export interface LayerDetail extends Layer, Pick<Layering, 'source' | 'guard'> {
  readonly dependents: Layer['imports'];
}

export interface Hub {
  readonly file: string;
  readonly dependents: number;
  readonly imports: number | null;
}
