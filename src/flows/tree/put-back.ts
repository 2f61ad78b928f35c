// Returns pieces of the person's work to the tree, so that they can go out again.
import { constants, copyFileSync, mkdirSync, readlinkSync, rmSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { asJudged } from '../../effects/file-text';
import { changeFiles, reversible } from '../../project/apply-plan';
import { MisslogError } from '../../project/errors';
import { orNothing } from '../../project/or-nothing';
import { isInside, ownPath, realPath } from '../../project/paths';
import { type FileEdit, planFile, reverseEdit } from '../../project/plan';
import type { Project } from '../../project/project';
import { decode, readText } from '../../project/text-file';
import { GONE } from '../../project/tree-schema';
import { exactBytes } from './displaced';
import type { Kept } from './kept-files';
import { carriedOver, type Hunk, savedAs, withHunks } from './line-changes';
import type { TreeHistory } from './tree-history';
import { lineOf, type Piece, WipedWork } from './wiped-work';

type Undo = () => unknown;

function byVersion(pieces: readonly Piece[]): Map<Kept, Piece[]> {
  const groups = new Map(pieces.map(({ kept }): [Kept, Piece[]] => [kept, []]));
  for (const piece of pieces) groups.get(piece.kept)?.push(piece);
  return groups;
}

export class PutBack {
  /** Where work is back. */
  readonly files = new Set<string>();

  constructor(
    private readonly project: Project,
    private readonly history: TreeHistory,
  ) {}

  pieces(): Promise<Piece[]> {
    return new WipedWork(this.project, this.history).pieces();
  }

  /** Gives the way to take them out again. */
  async put(pieces: readonly Piece[]): Promise<() => Promise<void>> {
    const undos: Undo[] = [];
    for (const [kept, own] of byVersion(pieces)) {
      const hunks = own.flatMap(({ hunk }) => hunk ?? []);
      const undo = await (hunks.length > 0 ? this.merge(kept, own[0]?.base ?? '', hunks) : this.putWhole(kept));
      if (!undo) continue;
      const wasBack = this.files.has(kept.path);
      this.files.add(kept.path);
      this.markWritten(kept.path);
      undos.unshift(async () => {
        if (!(await undo())) return;
        if (!wasBack) this.files.delete(kept.path);
        this.markWritten(kept.path);
      });
    }
    return async () => {
      for (const undo of undos) await undo();
    };
  }

  /** For the rest of the run, resumed or not. */
  holdOut(pieces: readonly Piece[]): void {
    for (const [kept, own] of byVersion(pieces))
      this.history.kept.mark(kept, { heldOut: [...(kept.heldOut ?? []), ...own.map(lineOf)] });
  }

  /** The file, or its deletion. */
  private async putWhole(kept: Kept): Promise<Undo | undefined> {
    return kept.stamp === GONE ? this.change(kept.path, () => null) : this.copyBack(kept);
  }

  private async merge({ path: file, copy = '' }: Kept, base: string, hunks: Hunk[]): Promise<Undo | undefined> {
    const bytes = exactBytes(this.history.kept.fileOf(copy));
    if (!bytes) return undefined;
    return this.change(file, (now) => {
      const merged = withHunks(asJudged(now) ?? '', base, hunks);
      return merged === asJudged(decode(bytes)) ? decode(bytes) : savedAs(now, merged);
    });
  }

  private async change(file: string, change: (now: string) => string | null): Promise<Undo | undefined> {
    if (!exactBytes(path.join(this.project.root, file))) return undefined;
    const [edit] = planFile(this.project, ownPath(file), (now) => (now === null ? null : change(now)));
    if (!edit) return undefined;
    const [whole = edit] = reversible(this.project, { title: '', edits: [edit] }).edits;
    return (await this.apply(edit)) ? () => this.takeOut(whole) : undefined;
  }

  /** The person may have typed since. */
  private takeOut(edit: FileEdit): Promise<boolean> {
    const [now, { before, after }] = [readText(path.join(this.project.root, edit.path)), edit];
    const merged = now !== null && after !== null ? carriedOver(after, before ?? '', now) : undefined;
    return this.apply(merged === undefined ? reverseEdit(edit) : { path: edit.path, before: now, after: merged });
  }

  /** A plan holds only text. This takes any bytes, and never replaces a file. */
  private copyBack(kept: Kept): Undo | undefined {
    const [{ link, copy = '' }, target] = [kept, path.join(this.project.root, kept.path)];
    return orNothing(() => {
      if (!isInside(this.project.root, realPath(target))) return undefined;
      mkdirSync(path.dirname(target), { recursive: true });
      if (link) symlinkSync(link, target);
      else copyFileSync(this.history.kept.fileOf(copy), target, constants.COPYFILE_EXCL);
      return () => {
        const isUntouched = link ? orNothing(() => readlinkSync(target)) === link : this.history.kept.isAsCopied(kept);
        if (isUntouched) rmSync(target);
        return isUntouched;
      };
    });
  }

  /** A file that cannot be written stays as it is, and its copy is named. */
  private async apply(edit: FileEdit): Promise<boolean> {
    try {
      await changeFiles(this.project, (apply) => apply({ title: `Put back ${edit.path}`, edits: [edit] }));
      return true;
    } catch (error) {
      if (error instanceof MisslogError) return false;
      throw error;
    }
  }

  private markWritten(file: string): void {
    const { kept } = this.history;
    kept.keep(file);
    const written = kept.versions.get(file)?.at(-1);
    if (written) kept.mark(written, { isPutBack: true });
  }
}
