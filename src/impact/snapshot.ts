import path from 'node:path';
import * as z from 'zod/mini';
import { orNothing } from '../project/or-nothing';
import type { Project } from '../project/project';
import { StoredFormat } from '../project/stored';

/** Raise it whenever a reader or a resolver would answer differently, so that old answers are dropped. */
const VERSION = 2;

const importSchema = z.object({
  specifier: z.string(),
  member: z.optional(z.string()),
  line: z.number(),
  /** A file, or a Go package as `folder/`. Null for a missing file of the project, and absent for others' code. */
  target: z.optional(z.nullable(z.string())),
});

const fileSchema = z.object({
  path: z.string(),
  stamp: z.string(),
  /** Absent where they were not read. */
  imports: z.optional(z.array(importSchema)),
  /** Why not, where the file is code. */
  notRead: z.optional(z.string()),
});

/** A file that says what imports mean, such as tsconfig.json or go.mod. It has no text where it is missing. */
const manifestSchema = z.object({ path: z.string(), stamp: z.string(), text: z.optional(z.string()) });

const snapshotSchema = z.object({
  builtAt: z.string(),
  files: z.array(fileSchema),
  manifests: z.array(manifestSchema),
});

export type KnownImport = z.infer<typeof importSchema>;
export type KnownFile = z.infer<typeof fileSchema>;
export type Manifest = z.infer<typeof manifestSchema>;
/** A project's files and imports at one moment. */
export type Snapshot = z.infer<typeof snapshotSchema>;

const format = new StoredFormat<Snapshot>(VERSION, snapshotSchema);

export function cacheFile(project: Project): string {
  return path.join(project.worktreeState, 'graph.json');
}

/** A cache that is damaged, or of another version, is built again. */
export function loadSnapshot(project: Project): Snapshot | undefined {
  return orNothing(() => format.read(cacheFile(project)));
}

/** The answers are as right without a cache, so a disk that refuses it is no failure. */
export async function saveSnapshot(project: Project, snapshot: Snapshot): Promise<void> {
  if (project.trusted) await format.write(cacheFile(project), snapshot, { fsync: false }).catch(() => undefined);
}
