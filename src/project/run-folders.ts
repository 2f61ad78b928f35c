// Each run of an eval, a loop or a flow is a folder of the local state, with its record in run.json.
import path from 'node:path';
import { MisslogError } from './errors';
import { entriesIn, entryAt } from './file-kind';
import { isLive } from './live';
import { orNothing } from './or-nothing';
import type { Project } from './project';
import { asRunId } from './run-id';
import type { StoredFormat } from './stored';

export interface Found {
  readonly id: string;
  readonly folder: string;
  readonly isLive: boolean;
}

export function recordFile(folder: string): string {
  return path.join(folder, 'run.json');
}

export class RunFolders<Stored extends { readonly startedAt: string }, Run extends Stored & { readonly id: string }> {
  constructor(
    private readonly parentIn: (project: Project) => string,
    private readonly records: StoredFormat<Stored>,
    private readonly runOf: (record: Stored, found: Found) => Run,
  ) {}

  folder(project: Project, id: string): string {
    return path.join(this.parentIn(project), asRunId(id));
  }

  /** The latest first. One that cannot be read does not hide the others. */
  list(project: Project): Run[] {
    return entriesIn(this.parentIn(project))
      .flatMap(({ name }) => orNothing(() => this.find(project, name)) ?? [])
      .sort((a, b) => Date.parse(b.startedAt) - Date.parse(a.startedAt) || (a.id < b.id ? 1 : -1));
  }

  /** Throws where its record is damaged. */
  find(project: Project, id: string): Run | undefined {
    const folder = this.folder(project, id);
    // Asked first: a run that ends meanwhile is then not taken for interrupted.
    const [found, isRecorded] = [{ id, folder, isLive: isLive(folder) }, entryAt(recordFile(folder))];
    if (!isRecorded) return undefined;
    const record = this.records.read(recordFile(folder));
    if (!record) throw new MisslogError(`The run ${id} cannot be read, as ${recordFile(folder)} is damaged.`);
    return this.runOf(record, found);
  }
}
