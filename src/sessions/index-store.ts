// One file for each transcript's digest, and one that repeats all their summaries, so that a query reads only that.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { makePrivateFolder } from '../project/cache-file';
import { MisslogError } from '../project/errors';
import { entriesIn, isFile } from '../project/file-kind';
import { parseJson } from '../project/json';
import { isRecord } from '../project/jsonc';
import { orNothing } from '../project/or-nothing';
import type { Project } from '../project/project';
import { replaceFileSync } from '../project/replace-file';
import type { Digest } from './digest';
import { type Contents, isContents, isDigest } from './stored-shapes';

const VERSION = 1;
const CONTENTS = 'contents.json';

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
    const strays = entriesIn(this.folder)
      .map(({ name }) => name)
      .filter((name) => name.endsWith('.json') && !listed.has(name));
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
    return isDigest(stored) ? stored : undefined;
  }

  private read(name: string): unknown {
    const file = path.join(this.folder, name);
    const json = isFile(file) ? orNothing(() => parseJson(readFileSync(file, 'utf8'))) : undefined;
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
      makePrivateFolder(this.folder);
      replaceFileSync(file, JSON.stringify({ ...value, version: VERSION }), { fsync: false });
      return true;
    } catch {
      return false;
    }
  }
}

function nameFor(transcript: string): string {
  return `${createHash('sha1').update(transcript).digest('hex')}.json`;
}
