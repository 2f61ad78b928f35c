// What one guard has found so far, in a file of its own. It is a cache: any of it can be deleted at any time.
import { existsSync, mkdirSync, rmSync } from 'node:fs';
import path from 'node:path';
import * as z from 'zod/mini';
import { version } from '../../package.json';
import type { Guard } from '../guards/schema';
import { entriesIn, entryAt } from '../project/file-kind';
import { orNothing } from '../project/or-nothing';
import type { Project } from '../project/project';
import { sha256 } from '../project/sha256';
import { StoredFormat } from '../project/stored';
import { replayFolder } from '../sessions/forget';
import { IndexStore } from '../sessions/index-store';
import type { Parts } from '../sessions/read-sessions';

/** Drafts come and go, and each leaves a file. */
const KEPT_GUARDS = 300;

const findings = z.array(z.object({ path: z.optional(z.string()), message: z.string() }));

const sessionResult = z.object({
  stamp: z.string(),
  calls: z.number(),
  lost: z.number(),
  /** How many turns will not change any more, and what they are known again by. */
  settled: z.number(),
  mark: z.string(),
  /** For each turn, the calls that could not be judged. */
  unseen: z.array(z.number()),
  catches: z.array(
    z.object({ turn: z.number(), at: z.number(), summary: z.string(), tookPlace: z.boolean(), findings }),
  ),
});

export type SessionResult = z.output<typeof sessionResult>;

const FORMAT = new StoredFormat(
  1,
  z.object({
    sessions: z.array(z.tuple([z.string(), sessionResult])),
    commits: z.array(z.tuple([z.string(), findings])),
  }),
);

export class Results {
  readonly sessions: Map<string, SessionResult>;
  readonly commits: Map<string, z.output<typeof findings>>;
  hasNews = false;
  private readonly file: string;

  constructor(
    private readonly project: Project,
    readonly guard: Guard,
  ) {
    this.file = path.join(replayFolder(project), `${keyOf(guard)}.json`);
    const stored = orNothing(() => FORMAT.read(this.file));
    [this.sessions, this.commits] = [new Map(stored?.sessions), new Map(stored?.commits)];
  }

  /** Nothing is kept for an untrusted or read-only folder, nor of sessions that were forgotten meanwhile. */
  async save(commits?: readonly string[]): Promise<void> {
    if (!this.hasNews || !this.project.trusted) return;
    const sessions = existsSync(new IndexStore(this.project).folder) ? [...this.sessions] : [];
    orNothing(() => mkdirSync(path.dirname(this.file), { recursive: true, mode: 0o700 }));
    const recent = [...this.commits].filter(([id]) => commits?.includes(id) ?? true);
    await FORMAT.write(this.file, { sessions, commits: recent }).catch(() => undefined);
  }
}

export function nameOf([{ agent, id }]: Parts): string {
  return `${agent} ${id}`;
}

/** The same for guards that catch the same. Another version of Misslog may judge otherwise. */
export function keyOf(guard: Guard): string {
  const terms = Object.entries(guard).filter(([name]) => name !== 'mode' && name !== 'fix');
  return sha256(JSON.stringify([version, terms.sort(([a], [b]) => a.localeCompare(b))])).slice(0, 32);
}

export function dropOldResults(project: Project): void {
  const files = entriesIn(replayFolder(project)).map(({ name }) => path.join(replayFolder(project), name));
  if (files.length <= KEPT_GUARDS || !project.trusted) return;
  const dated = files.map((file) => ({ file, at: entryAt(file)?.mtimeMs ?? 0 })).sort((a, b) => b.at - a.at);
  for (const { file } of dated.slice(KEPT_GUARDS)) orNothing(() => rmSync(file));
}
