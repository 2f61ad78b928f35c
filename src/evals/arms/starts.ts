import { readConfig } from '../../config/read-config';

import { splitLines } from '../../project/lines';
import { decode, encodeLike } from '../../project/text-file';
import type { Task } from '../tasks/task';
import type { Entry, Files } from './files';
import type { Snapshot } from './snapshot';
import { withFiles } from './versions';

/** The code that every arm gets for a task, with no harness in it. */
export interface Start {
  readonly commit: string;
  readonly files: Files;
}

export async function startOf(snapshot: Snapshot, { base, misses, path }: Task): Promise<Start> {
  const commit = await snapshot.resolve(base ?? 'HEAD', `"base" in ${path}`);
  const files = new Map(base === undefined ? snapshot.uncommitted : []);
  const committed = await snapshot.at(commit);
  for (const name of [...committed.names, ...files.keys()]) if (snapshot.isInPlace(name)) files.set(name, null);
  if (misses.length > 0) {
    const { log } = readConfig(snapshot.project);
    const entry = await withFiles(committed, files).read(log);
    if (entry?.kind === 'file') files.set(log, await withoutRows(entry, misses));
  }
  return { commit, files };
}

/** A task's own rows say what went wrong and how to avoid it. */
async function withoutRows({ kind, content }: Entry, misses: readonly number[]): Promise<Entry> {
  const [{ entriesOf }, { LogDocument }] = await Promise.all([
    import('../../misses/entries'),
    import('../../misses/log-document'),
  ]);
  const text = decode(content);
  const lines = entriesOf(new LogDocument(text)).flatMap(({ miss }) => (misses.includes(miss.id) ? miss.line : []));
  const kept = splitLines(text).filter((_, index) => !lines.includes(index + 1));
  return { kind, content: encodeLike(content, kept.join('')) };
}
