import type { ShellCommand } from '../shell/commands';

/** A file's text, read or worked out on request. Undefined where it cannot be known: binary, huge or unpredictable. */
export type Content = () => string | undefined;

export const EMPTY: Content = () => '';

export const UNKNOWN: Content = () => undefined;

/** A part of a file, as an edit spells it out. It may start and end in the middle of a line. */
export interface Fragment {
  readonly before: Content;
  readonly after: Content;
}

/** A move is a deletion and a creation. */
export interface FileChange {
  /** From the root. A file outside it starts with `../`. */
  readonly path: string;
  readonly kind: 'create' | 'change' | 'delete';
  /** Empty for a file that is created. */
  readonly before: Content;
  /** Empty for a file that is deleted. */
  readonly after: Content;
  /** Set where a call changes only these parts. They are known even where the whole text is not. */
  readonly fragments?: readonly Fragment[];
}

/** What a tool call would do, or what a turn or a branch did. Guards judge this, and never the call's own words. */
export interface Effects {
  readonly commands: readonly ShellCommand[];
  readonly changes: readonly FileChange[];
  /** The branch on which the commands start, where that is known. */
  readonly branch?: () => string | undefined;
  /** Whether the last commit has a file. Absent where the changes are already measured from a commit or a turn's start. */
  readonly isCommitted?: (path: string) => Promise<boolean>;
  /** False for a prediction, which later calls may yet complete. */
  readonly isFinal: boolean;
  /** Any file's text after the changes, by its path from the root. Undefined where there is none. */
  readonly read: (path: string) => string | undefined;
  /** The project's files after the changes. It starts git, so it is asked only when it matters. */
  readonly files: () => Promise<readonly string[]>;
}

/** Two changes to a file as one. Undefined where the second undoes the first. */
export function followedBy(first: FileChange, { path, kind, after }: FileChange): FileChange | undefined {
  const [existed, exists] = [first.kind !== 'create', kind !== 'delete'];
  const isUndone = existed && exists ? first.before() !== undefined && first.before() === after() : existed === exists;
  return isUndone
    ? undefined
    : { path, before: first.before, after, kind: !exists ? 'delete' : existed ? 'change' : 'create' };
}

export function once<Value>(compute: () => Value): () => Value {
  let known: { value: Value } | undefined;
  return () => (known ??= { value: compute() }).value;
}
