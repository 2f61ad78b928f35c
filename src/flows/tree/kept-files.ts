// Every version of a file that a run saw in the working tree, so that nobody's work can be lost.
import { appendFileSync, constants, copyFileSync, mkdirSync, readFileSync, readlinkSync } from 'node:fs';
import path from 'node:path';
import * as z from 'zod/mini';
import { codeOf, MisslogError } from '../../project/errors';
import { entriesIn, entryAt, isFile } from '../../project/file-kind';
import { parseJson } from '../../project/json';
import { orNothing } from '../../project/or-nothing';
import type { Project } from '../../project/project';
import { sha256 } from '../../project/sha256';
import { stampOf } from '../../project/tree';
import { KEPT_FOLDER } from '../runs/store';

/** Written before any copy, which tells a damaged index from one whose first entry a kill cut off. */
const HEADING = '{"version":1}';
const LARGEST_KEPT = 64 * 2 ** 20;
const NO_ROOM = ['ENOSPC', 'EDQUOT', 'EFBIG'];

const keptSchema = z.object({
  path: z.string(),
  stamp: z.string(),
  /** When it was written, or seen to be gone. */
  at: z.number(),
  /** From the run's folder. Absent where the file is gone, too large, or no plain file. */
  copy: z.optional(z.string()),
  /** A symlink's target. */
  link: z.optional(z.string()),
  /** It was there when the run began, or is the person's: saved in the editor, or written while the run rested. */
  by: z.optional(z.enum(['start', 'save'])),
  /** The run wrote it, in putting the person's work back. */
  isPutBack: z.optional(z.boolean()),
  /** The lines at which changes of this version begin that stay out, since they made a check fail. */
  heldOut: z.optional(z.array(z.number())),
});

export type Kept = z.output<typeof keptSchema>;

/** The index is only appended to, so a kill spoils at most its last line. */
export class KeptFiles {
  /** Each file's versions, oldest first. */
  readonly versions = new Map<string, Kept[]>();
  private readonly index: string;

  constructor(
    private readonly project: Project,
    private readonly folder: string,
  ) {
    this.index = path.join(folder, KEPT_FOLDER, 'index.jsonl');
    mkdirSync(path.dirname(this.index), { recursive: true });
    const lines = isFile(this.index) ? readFileSync(this.index, 'utf8').split('\n') : [];
    for (const line of lines) {
      const kept = keptSchema.safeParse(parseJson(line)).data;
      if (kept) this.add(kept);
    }
    if (this.versions.size > 0 || lines.includes(HEADING)) return;
    if (entriesIn(path.dirname(this.index)).some(({ name }) => name !== path.basename(this.index)))
      throw new MisslogError(`${this.index} is damaged, so start a new run. The copies of your work are beside it.`);
    appendFileSync(this.index, `\n${HEADING}`);
  }

  /** Copies a file unless its latest version is as it is now. */
  keep(file: string, by?: Kept['by'], largest = LARGEST_KEPT): void {
    const [stamp, earlier] = [stampOf(this.project, file), this.versions.get(file) ?? []];
    const same = earlier.at(-1)?.stamp === stamp ? earlier.at(-1) : undefined;
    if (same?.copy) return;
    const source = path.join(this.project.root, file);
    const entry = entryAt(source);
    // Without its ending: some test runners look for tests even inside .git.
    const name = `${file.replace(/[^\w-]/g, '_').slice(-100)}-${sha256(file).slice(0, 8)}-${earlier.length + 1}`;
    const copy = `${KEPT_FOLDER}/${name}`;
    const isCopyable = entry?.isFile() && entry.size <= largest;
    // It may have been too large for an earlier, hurried look.
    if (same && !isCopyable) return;
    this.write({
      path: file,
      stamp,
      at: entry?.ctimeMs ?? Date.now(),
      by: by ?? same?.by,
      copy: isCopyable && this.copy(file, copy) ? copy : undefined,
      link: entry?.isSymbolicLink() ? orNothing(() => readlinkSync(source)) : undefined,
    });
  }

  markAsSaved(file: string, stamp: string): void {
    if (stampOf(this.project, file) === stamp) this.keep(file);
    const kept = this.versions.get(file)?.findLast((each) => each.stamp === stamp);
    if (kept && !kept.by) this.write({ ...kept, by: 'save' });
  }

  mark(kept: Kept, marks: Pick<Kept, 'isPutBack' | 'heldOut'>): void {
    this.write(Object.assign(kept, marks));
  }

  fileOf(copy: string): string {
    return path.join(this.folder, copy);
  }

  /** Whether a copy holds what its file now does. */
  isAsCopied({ path: file, copy = '' }: Kept): boolean {
    const [source, target] = [this.fileOf(copy), path.join(this.project.root, file)];
    const isComparable = entryAt(target)?.isFile() && entryAt(target)?.size === entryAt(source)?.size;
    return isComparable === true && orNothing(() => readFileSync(source).equals(readFileSync(target))) === true;
  }

  /** False where the file is gone or cannot be read. Without room for copies, no agent may go on. */
  private copy(file: string, copy: string): boolean {
    try {
      copyFileSync(path.join(this.project.root, file), this.fileOf(copy), constants.COPYFILE_FICLONE);
      return true;
    } catch (error) {
      if (NO_ROOM.includes(codeOf(error) ?? ''))
        throw new MisslogError(`There is no room in ${this.folder} for a copy of ${file}, so the run cannot go on.`);
      return false;
    }
  }

  private write(kept: Kept): void {
    appendFileSync(this.index, `\n${JSON.stringify(kept)}`);
    this.add(kept);
  }

  private add(kept: Kept): void {
    const versions = this.versions.get(kept.path) ?? [];
    const same = versions.findIndex(({ stamp, at }) => stamp === kept.stamp && at === kept.at);
    versions[same < 0 ? versions.length : same] = kept;
    this.versions.set(kept.path, versions);
  }
}
