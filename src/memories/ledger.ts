// The versions of a clone's memories: one list of records, and one file of texts that only grows.
import { appendFileSync, renameSync, statSync } from 'node:fs';
import path from 'node:path';
import * as z from 'zod/mini';
import { makePrivateFolder } from '../project/cache-file';
import { causeOf, MisslogError } from '../project/errors';
import { entriesIn, isFile } from '../project/file-kind';
import { parseJson } from '../project/json';
import { withLock } from '../project/lock';
import { orNothing } from '../project/or-nothing';
import { type Project, requireTrust } from '../project/project';
import { sha256 } from '../project/sha256';
import { StoredFormat } from '../project/stored';
import { bytesAt } from '../sessions/read-transcript';
import type { Memory } from './memory';

const SET_ASIDE = 'versions.damaged-';

const optionalText = z.optional(z.string());
const recordSchema = z.object({
  /** As it was last seen, which is all that can be said of it once it is gone. */
  memory: z.object({
    id: z.string(),
    agent: z.nullable(z.string()),
    title: z.string(),
    scope: z.enum(['repository', 'global']),
    type: z.string(),
    path: optionalText,
    isQuarantined: z.optional(z.boolean()),
    isCommitted: z.optional(z.boolean()),
    store: optionalText,
    key: optionalText,
    session: optionalText,
  }),
  /** Numbered from 1. A deletion has no hash. `fields` is the hash of a row's fields, as JSON. */
  versions: z.array(z.object({ at: z.number(), hash: z.nullable(z.string()), fields: optionalText })),
  reviewed: z.optional(z.number()),
  /** The blob that HEAD has of a committed one, and the version that equals it. */
  head: z.optional(z.object({ blob: z.string(), number: z.number() })),
  /** It belongs in git, and was last seen while HEAD lacked it. */
  isUncommitted: z.optional(z.boolean()),
});
const format = new StoredFormat(
  1,
  z.object({
    records: z.record(z.string(), recordSchema),
    /** The offset and length of each text, by its hash. */
    texts: z.record(z.string(), z.tuple([z.number(), z.number()])),
  }),
);

export type MemoryRecord = z.infer<typeof recordSchema>;

const loaded = new Map<string, Ledger>();

export class Ledger {
  readonly records: Map<string, MemoryRecord>;
  hasChanged = false;
  /** Why the latest change could not be stored. */
  whyUnsaved: string | undefined;
  private readonly places: Map<string, [number, number]>;
  /** Where nothing may be written, they stay here for as long as the process runs. */
  private readonly unsaved = new Map<string, string>();
  private readonly textsFile: string;
  private isDamaged: boolean;

  private constructor(
    private readonly file: string,
    private stamp: string,
  ) {
    const [wasThere, stored] = [isFile(file), format.read(file)];
    const { records = {}, texts = {} } = stored ?? {};
    this.isDamaged = wasThere && !stored;
    [this.records, this.places] = [new Map(Object.entries(records)), new Map(Object.entries(texts))];
    this.textsFile = path.join(path.dirname(file), 'texts');
  }

  /** Parsed again only after another process has written it. */
  static of(project: Project): Ledger {
    const file = ledgerFile(project);
    const [known, stamp] = [loaded.get(file), stampOf(file)];
    const ledger = known?.stamp === stamp ? known : new Ledger(file, stamp);
    loaded.set(file, ledger);
    return ledger;
  }

  /** Runs `work` under a lock that all worktrees share, and saves what it changed. */
  static async change<Result>(project: Project, work: (ledger: Ledger) => Result | Promise<Result>): Promise<Result> {
    requireTrust(project);
    return withLock({ ...project, worktreeState: project.cloneState }, 'memories', async () => {
      const ledger = Ledger.of(project);
      const result = await work(ledger);
      if (ledger.hasChanged) {
        await ledger.save().catch((error: unknown) => {
          throw error instanceof MisslogError
            ? error
            : new MisslogError(`Cannot write in ${path.dirname(ledger.file)}: ${causeOf(error)}.`);
        });
      }
      ledger.whyUnsaved = undefined;
      return result;
    });
  }

  /** Gives the new version's number. */
  addVersion({ versions }: MemoryRecord, text: string | null, fields?: Memory['fields']): number {
    this.hasChanged = true;
    const hash = text === null ? null : this.keep(text);
    return versions.push({ at: Date.now(), hash, fields: fields && this.keep(JSON.stringify(fields)) });
  }

  fieldsOf({ fields }: MemoryRecord['versions'][number]): Memory['fields'] {
    return z.record(z.string(), z.string()).safeParse(parseJson((fields && this.text(fields)) ?? '')).data;
  }

  /** Said for as long as a damaged list is there, since the command that came upon it may show no notes. */
  damage(): string[] {
    const folder = path.dirname(this.file);
    const aside = entriesIn(folder).filter(({ name }) => name.startsWith(SET_ASIDE));
    return [
      ...(this.isDamaged ? [`${this.file} is damaged, so the memories have no earlier versions.`] : []),
      ...(this.whyUnsaved ? [`No version of the memories could be recorded. ${this.whyUnsaved}`] : []),
      ...aside.map(
        ({ name }) =>
          `The list of the memories' versions was damaged, so they start again from 1. It is set aside as ${path.join(folder, name)}. Mend it and put it back, or delete it.`,
      ),
    ];
  }

  /** Null where the file of texts has lost it. */
  text(hash: string): string | null {
    const place = this.places.get(hash);
    const text = this.unsaved.get(hash) ?? (place && orNothing(() => bytesAt(this.textsFile, ...place).toString()));
    return text !== undefined && hashOf(text) === hash ? text : null;
  }

  private keep(text: string): string {
    const hash = hashOf(text);
    if (this.text(hash) === null) this.unsaved.set(hash, text);
    return hash;
  }

  /** The texts go first, so that a process which is killed in between leaves no record without its text. */
  private async save(): Promise<void> {
    makePrivateFolder(path.dirname(this.file));
    if (this.isDamaged) renameSync(this.file, path.join(path.dirname(this.file), `${SET_ASIDE}${Date.now()}.json`));
    this.isDamaged = false;
    let offset = statSync(this.textsFile, { throwIfNoEntry: false })?.size ?? 0;
    const pieces = [...this.unsaved].map(([hash, text]) => {
      const bytes = Buffer.from(text);
      this.places.set(hash, [offset, bytes.length]);
      offset += bytes.length;
      return bytes;
    });
    appendFileSync(this.textsFile, Buffer.concat(pieces));
    await format.write(this.file, {
      records: Object.fromEntries(this.records),
      texts: Object.fromEntries(this.places),
    });
    this.unsaved.clear();
    [this.stamp, this.hasChanged] = [stampOf(this.file), false];
  }
}

export function ledgerFile(project: Project): string {
  return path.join(project.cloneState, 'memories', 'versions.json');
}

export function hashOf(text: string): string {
  return sha256(text).slice(0, 24);
}

function stampOf(file: string): string {
  const stats = orNothing(() => statSync(file, { throwIfNoEntry: false }));
  return `${stats?.ino} ${stats?.size} ${stats?.ctimeMs}`;
}
