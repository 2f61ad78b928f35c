// One file for each transcript's digest, and one that repeats all their summaries, so that a query reads only that.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { MisslogError } from '../project/errors';
import { parseJson } from '../project/json';
import { isRecord } from '../project/jsonc';
import type { Project } from '../project/project';
import type { Digest, Summary } from './digest';

const VERSION = 1;
const CONTENTS = 'contents.json';

export interface Contents {
  readonly summaries: Summary[];
  /** Transcripts of other repositories, which are never opened again while the worktrees stay the same. */
  readonly foreign: string[];
  readonly roots: string[];
}

export class IndexStore {
  readonly folder: string;

  constructor(private readonly project: Project) {
    this.folder = path.join(project.cloneState, 'sessions');
  }

  /** A digest that the list lacks, as after two processes wrote at once, is taken back in. */
  readContents(): Contents {
    const stored = this.read(CONTENTS);
    const { summaries, foreign, roots } = isContents(stored) ? stored : { summaries: [], foreign: [], roots: [] };
    const listed = new Set([CONTENTS, ...summaries.map(({ file }) => nameFor(file))]);
    const strays = (existsSync(this.folder) ? readdirSync(this.folder) : []).filter(
      (name) => name.endsWith('.json') && !listed.has(name),
    );
    return {
      foreign,
      roots,
      summaries: [...summaries, ...strays.flatMap((name) => this.digestIn(name)?.summary ?? [])],
    };
  }

  writeContents(contents: Contents): void {
    this.write(CONTENTS, contents);
  }

  readDigest(file: string): Digest | undefined {
    return this.digestIn(nameFor(file));
  }

  /** Gives whether it could. */
  writeDigest(digest: Digest): boolean {
    return this.write(nameFor(digest.summary.file), digest);
  }

  private digestIn(name: string): Digest | undefined {
    const stored = this.read(name);
    return isRecord(stored) && isSummary(stored.summary) && Array.isArray(stored.turns)
      ? (stored as unknown as Digest)
      : undefined;
  }

  /** These are too large to validate field by field. Only whole files of this version are ever there. */
  private read(name: string): unknown {
    const file = path.join(this.folder, name);
    const json = existsSync(file) ? parseJson(readFileSync(file, 'utf8')) : undefined;
    if (!isRecord(json)) return undefined;
    if (Number(json.version) > VERSION)
      throw new MisslogError(`${file} was written by a newer Misslog. Update this one.`);
    return json.version === VERSION ? json : undefined;
  }

  /** An untrusted or read-only folder is indexed in memory alone. The files are for their owner, as transcripts are. */
  private write(name: string, value: object): boolean {
    if (!this.project.trusted) return false;
    const file = path.join(this.folder, name);
    try {
      mkdirSync(this.folder, { recursive: true, mode: 0o700 });
      writeFileSync(`${file}.${process.pid}`, JSON.stringify({ ...value, version: VERSION }));
      renameSync(`${file}.${process.pid}`, file);
      return true;
    } catch {
      return false;
    }
  }
}

function nameFor(transcript: string): string {
  return `${createHash('sha1').update(transcript).digest('hex')}.json`;
}

function isContents(stored: unknown): stored is Contents {
  if (!isRecord(stored)) return false;
  const { summaries, foreign, roots } = stored;
  return Array.isArray(summaries) && summaries.every(isSummary) && Array.isArray(foreign) && Array.isArray(roots);
}

function isSummary(stored: unknown): boolean {
  return isRecord(stored) && typeof stored.file === 'string' && isRecord(stored.uses) && Array.isArray(stored.files);
}
