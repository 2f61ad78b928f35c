import { chmodSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { hostname } from 'node:os';
import path from 'node:path';
import { entriesIn } from '../project/file-kind';
import { orNothing } from '../project/or-nothing';
import { realPath } from '../project/paths';
import { hasEnded } from '../project/process-ended';
import { misslogHome } from '../project/project';
import { sha256 } from '../project/sha256';

/** What one run has to itself. It is not in the system's temp, where some agents refuse to keep their helpers. */
export interface RunFolder {
  /** Holds the folders of all runs. */
  readonly parent: string;
  readonly home: string;
  readonly temp: string;
}

/** The folder may hold credentials, so it goes when the work ends, when we exit, or else at the next run. */
export async function withRunFolder<Value>(work: (folder: RunFolder) => Promise<Value>): Promise<Value> {
  const parent = realPath(path.join(misslogHome(), 'working'));
  mkdirSync(parent, { recursive: true, mode: 0o700 });
  // A home may be shared between machines, and a process id means something on only one.
  const machine = sha256(hostname()).slice(0, 4);
  for (const { name } of entriesIn(parent)) {
    const [owner, pid] = name.split('-');
    if (owner === machine && hasEnded(Number(pid))) remove(path.join(parent, name));
  }
  const own = mkdtempSync(path.join(parent, `${machine}-${process.pid}-`));
  const folder = { parent, home: path.join(own, 'home'), temp: path.join(own, 'tmp') };
  const removeOwn = () => remove(own);
  process.once('exit', removeOwn);
  try {
    for (const each of [folder.home, folder.temp]) mkdirSync(each, { mode: 0o700 });
    return await work(folder);
  } finally {
    process.off('exit', removeOwn);
    removeOwn();
  }
}

function remove(folder: string): void {
  const attempt = () => rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  try {
    attempt();
  } catch {
    // Some toolchains make their caches read-only.
    makeWritable(folder);
    orNothing(attempt);
  }
}

function makeWritable(folder: string): void {
  orNothing(() => chmodSync(folder, 0o700));
  for (const entry of entriesIn(folder)) if (entry.isDirectory()) makeWritable(path.join(folder, entry.name));
}
