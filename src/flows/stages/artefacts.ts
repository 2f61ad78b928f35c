// A run's artefacts, and what people did with them. They are kept apart from the run's record, whose time tells when
// the run came to rest: a decision must not move that.
import path from 'node:path';
import * as z from 'zod/mini';
import { MisslogError } from '../../project/errors';
import { entryAt } from '../../project/file-kind';
import { diffOf } from '../../project/plan';
import { replaceFile } from '../../project/replace-file';
import { StoredFormat } from '../../project/stored';
import { readText } from '../../project/text-file';
import { listed } from '../../project/wording';

export const ARTEFACTS_INDEX = 'artefacts.json';
export const ACTIONS = ['approve', 'edit', 'comment', 'retry', 'pick', 'send-back', 'stop'] as const;
export const SEVERITIES = ['blocker', 'major', 'minor', 'nit'] as const;

/** `visit` is an index into the run's visits. */
const place = { artefact: z.string(), step: z.string(), visit: z.number(), at: z.string() };

const versionSchema = z.object({
  ...place,
  /** From 1 for each artefact. */
  version: z.number(),
  by: z.enum(['agent', 'person', 'misslog']),
  gates: z.optional(
    z.array(z.object({ gate: z.string(), verdict: z.enum(['pass', 'fail', 'n/a', 'missing']), reason: z.string() })),
  ),
  findings: z.optional(z.array(z.object({ severity: z.enum(SEVERITIES), text: z.string() }))),
  /** What the agent left out although it was asked again. Such a version is never handed on. */
  lacks: z.optional(z.string()),
});

const decidedSchema = z.object({
  ...place,
  action: z.enum(ACTIONS),
  /** The one that was acted on: after an edit the new one, after a pick the chosen one. Absent where there was none. */
  version: z.optional(z.number()),
  comment: z.optional(z.string()),
  /** The version that was edited. */
  before: z.optional(z.number()),
  /** The versions that lost a pick. */
  over: z.optional(z.array(z.number())),
  /** The step that the work went back to. */
  to: z.optional(z.string()),
});

const indexSchema = z.object({
  versions: z.array(versionSchema),
  /** The version of each artefact that later steps read. */
  current: z.array(z.tuple([z.string(), z.number()])),
  decisions: z.array(decidedSchema),
});
const indexes = new StoredFormat(1, indexSchema);

export type Version = z.output<typeof versionSchema>;
export type Decided = z.output<typeof decidedSchema>;
export type GateVerdict = NonNullable<Version['gates']>[number];
export type ReviewFinding = NonNullable<Version['findings']>[number];

export class Artefacts {
  readonly versions: Version[];
  readonly decisions: Decided[];
  private readonly chosen: Map<string, number>;

  /** `folder` is the run's. */
  constructor(private readonly folder: string) {
    const index = indexes.read(this.indexFile);
    [this.versions, this.decisions, this.chosen] = [
      index?.versions ?? [],
      index?.decisions ?? [],
      new Map(index?.current),
    ];
  }

  /** For whatever writes. To go on without the index would write over the versions that it listed. */
  static toChange(folder: string): Artefacts {
    const file = path.join(folder, ARTEFACTS_INDEX);
    if (!entryAt(file) || indexes.read(file)) return new Artefacts(folder);
    throw new MisslogError(`${file} is damaged, so start a new run. Its artefacts are still beside that file.`);
  }

  /** Those that can be handed on. */
  versionsOf(artefact: string): Version[] {
    return this.versions.filter((each) => each.artefact === artefact && !each.lacks);
  }

  current(artefact: string): Version | undefined {
    return this.versionsOf(artefact).find(({ version }) => version === this.chosen.get(artefact));
  }

  /** The current version by default. Throws where there is none. */
  find(artefact: string, version = this.chosen.get(artefact)): Version {
    const all = this.versions.filter((each) => each.artefact === artefact);
    const found = version === undefined ? all.at(-1) : all.find((each) => each.version === version);
    if (found) return found;
    if (all.length > 0) throw new MisslogError(`"${artefact}" has no version ${version}. Its latest is ${all.length}.`);
    const names = [...new Set(this.versions.map((each) => each.artefact))];
    throw new MisslogError(`The run has no artefact "${artefact}". It has ${listed(names) || 'none'}.`);
  }

  fileOf({ artefact, version }: Pick<Version, 'artefact' | 'version'>): string {
    return path.join(this.folder, 'artefacts', artefact, `${version}.md`);
  }

  textOf(version: Pick<Version, 'artefact' | 'version'>): string {
    const text = readText(this.fileOf(version));
    if (text === null) throw new MisslogError(`${this.fileOf(version)} is gone.`);
    return text;
  }

  /** A copy of the current version, for a person to change. */
  editableFile(artefact: string): string {
    return path.join(this.folder, 'artefacts', `${artefact}.md`);
  }

  diff(from: Version, to: Version): string {
    return diffOf({ path: `${to.artefact}.md`, before: this.textOf(from), after: this.textOf(to) });
  }

  /** It becomes the current one. Like `choose`, it counts once `save` is called. */
  async add(about: Omit<Version, 'version' | 'at'>, text: string): Promise<Version> {
    const number = this.versions.filter(({ artefact }) => artefact === about.artefact).length + 1;
    const version = { ...about, version: number, at: new Date().toISOString() };
    await write(this.fileOf(version), asArtefact(text));
    this.versions.push(version);
    if (!version.lacks) await this.choose(version);
    return version;
  }

  async choose(version: Version): Promise<void> {
    this.chosen.set(version.artefact, version.version);
    const [file, text] = [this.editableFile(version.artefact), this.textOf(version)];
    if (asArtefact(readText(file) ?? '') !== text) await write(file, text);
  }

  save(): Promise<void> {
    return indexes.write(
      this.indexFile,
      { versions: this.versions, current: [...this.chosen], decisions: this.decisions },
      { fsync: false },
    );
  }

  private get indexFile(): string {
    return path.join(this.folder, ARTEFACTS_INDEX);
  }
}

export function sendsBack({ severity }: ReviewFinding): boolean {
  return severity === 'blocker' || severity === 'major';
}

/** However an editor saved it, the same words are the same artefact. */
export function asArtefact(text: string): string {
  return `${text
    .replace(/^\uFEFF/, '')
    .replace(/\r\n?/g, '\n')
    .replace(/^\n+/, '')
    .trimEnd()}\n`;
}

async function write(file: string, text: string): Promise<void> {
  await replaceFile(file, text, { fsync: false });
}
