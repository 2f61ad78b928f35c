// Returns to the tree the person's work that an agent removed and did not write over, in pieces that can go out again.
import { constants, copyFileSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { asJudged, textOnDisk } from '../../effects/file-text';
import { changeFiles, reversible } from '../../project/apply-plan';
import { MisslogError } from '../../project/errors';
import { entryAt } from '../../project/file-kind';
import { orNothing } from '../../project/or-nothing';
import { isInside, realPath } from '../../project/paths';
import { type FileEdit, planFile, reverseEdit } from '../../project/plan';
import type { Project } from '../../project/project';
import { readText } from '../../project/text-file';
import { GONE } from '../../project/tree-schema';
import { exactBytes, type Loss, lossesIn } from './displaced';
import type { Kept } from './kept-files';
import { carriedOver, type Hunk, hunksOf, missingFrom, withHunks } from './line-changes';
import type { TreeHistory } from './tree-history';
import { isTrusted } from './trusted-files';

/** One change of `base` in a version of the person's. Without a hunk it is the whole file, or its deletion. */
export interface Piece {
  readonly kept: Kept;
  readonly base: string;
  readonly hunk?: Hunk;
}

type Undo = () => unknown;

const lineOf = ({ hunk }: Piece) => hunk?.from ?? -1;

export class PutBack {
  /** Where work is back. */
  readonly files = new Set<string>();

  constructor(
    private readonly project: Project,
    private readonly history: TreeHistory,
  ) {}

  /** A file's latest version comes first, and so wins over an earlier one. */
  async pieces(): Promise<Piece[]> {
    const { history } = this;
    const isShared = (versions: Kept[]) =>
      versions.some((kept) => this.isPersons(kept)) && versions.some((kept) => history.mayBeAgents(kept));
    const files = [...history.kept.versions].filter(([file, versions]) => isShared(versions) && !isTrusted(file));
    await history.loadCommitted(files.map(([file]) => file));
    return files
      .flatMap(([file, versions]) => this.piecesIn(file, versions))
      .filter((piece) => !piece.kept.heldOut?.includes(lineOf(piece)));
  }

  /** Gives the way to take them out again. */
  async put(pieces: readonly Piece[]): Promise<() => Promise<void>> {
    const hunks = new Map<Kept, Hunk[]>();
    for (const { kept, hunk } of pieces) if (hunk) hunks.set(kept, [...(hunks.get(kept) ?? []), hunk]);
    const undos: Undo[] = [];
    for (const { kept, base } of new Map(pieces.map((piece) => [piece.kept, piece])).values()) {
      const undo = await this.putVersion(kept, base, hunks.get(kept));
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
    for (const piece of pieces)
      this.history.kept.mark(piece.kept, { heldOut: [...(piece.kept.heldOut ?? []), lineOf(piece)] });
  }

  /** As is what was written between two calls. */
  private isPersons(kept?: Kept): boolean {
    return kept !== undefined && !kept.isPutBack && !this.history.mayBeAgents(kept);
  }

  private piecesIn(file: string, versions: readonly Kept[]): Piece[] {
    const { project, history } = this;
    const now = textOnDisk(path.join(project.root, file));
    // A check that formats the agent's new file does not make it the person's.
    const isAgentsFile = versions.slice(0, 1).some((kept) => history.mayBeAgents(kept));
    const persons = versions.findLast((kept) => kept.by ?? (!isAgentsFile && this.isPersons(kept)));
    if (persons?.stamp === GONE)
      return now !== undefined && now === history.committedText(file)?.() ? [{ kept: persons, base: now }] : [];
    const losses = lossesIn(project, history, file).filter(({ isSure }) => isSure);
    if (persons && !entryAt(path.join(project.root, file)))
      return persons.copy && !persons.heldOut ? [{ kept: persons, base: '' }] : [];
    return now === undefined ? [] : losses.reverse().flatMap((loss) => this.hunksIn(loss, versions, now));
  }

  private hunksIn({ kept, base }: Loss, versions: readonly Kept[], now: string): Piece[] {
    const textOf = (version?: Kept) => (version && this.history.textOf(version)?.()) ?? '';
    if (this.history.textOf(kept)?.() === undefined) return [];
    let hunks = missingFrom(now, base, hunksOf(base, textOf(kept)));
    // What the person took out again stays out.
    for (let index = versions.indexOf(kept) + 1; index < versions.length && hunks.length > 0; index++) {
      if (!this.isPersons(versions[index])) continue;
      const [before, after] = [index - 1, index].map((each) => missingFrom(textOf(versions[each]), base, hunks));
      hunks = hunks.filter((hunk) => before?.includes(hunk) === true || !after?.includes(hunk));
    }
    return hunks.map((hunk) => ({ kept, base, hunk }));
  }

  private async putVersion({ path: file, copy }: Kept, base: string, hunks?: Hunk[]): Promise<Undo | undefined> {
    const target = path.join(this.project.root, file);
    if (copy && !hunks) return this.copyBack(this.history.kept.fileOf(copy), target);
    if (!exactBytes(target) || (copy && !exactBytes(this.history.kept.fileOf(copy)))) return undefined;
    const own = copy ? readText(this.history.kept.fileOf(copy)) : null;
    const [edit] = planFile(this.project, file, (now) => {
      if (!hunks || own === null || now === null) return hunks ? now : null;
      const merged = withHunks(asJudged(now) ?? '', base, hunks);
      if (merged === asJudged(own)) return own;
      return (now.startsWith('\uFEFF') ? '\uFEFF' : '') + merged.replaceAll('\n', now.includes('\r\n') ? '\r\n' : '\n');
    });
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
  private copyBack(source: string, target: string): Undo | undefined {
    return orNothing(() => {
      if (!isInside(this.project.root, realPath(target))) return undefined;
      mkdirSync(path.dirname(target), { recursive: true });
      copyFileSync(source, target, constants.COPYFILE_EXCL);
      return () => {
        const isUntouched = orNothing(() => readFileSync(source).equals(readFileSync(target)));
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
