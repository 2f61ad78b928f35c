// The person's work that an agent removed and did not write over, in pieces.
import path from 'node:path';
import { once } from '../../effects/effects';
import { entryAt } from '../../project/file-kind';
import type { Project } from '../../project/project';
import { GONE } from '../../project/tree-schema';
import { type Loss, lossesIn, plainText } from './displaced';
import type { Kept } from './kept-files';
import { type Hunk, hunksOf, isAlike, isUndone, missingFrom } from './line-changes';
import type { TreeHistory } from './tree-history';
import { isTrusted } from './trusted-files';

const MOST_COMPARED = 50;

/** One change of `base` in a version of the person's. Without a hunk it is the whole file, or its deletion. */
export interface Piece {
  readonly kept: Kept;
  readonly base: string;
  readonly hunk?: Hunk;
}

export const lineOf = ({ hunk }: Piece) => hunk?.from ?? -1;

export class WipedWork {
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
    if (files.length === 0) return [];
    await history.loadCommitted([...history.kept.versions.keys()]);
    const created = once(() => this.createdFiles());
    return files
      .flatMap(([file, versions]) => this.piecesIn(file, versions, created))
      .filter((piece) => !piece.kept.heldOut?.includes(lineOf(piece)));
  }

  /** As is what was written between two calls. */
  private isPersons(kept?: Kept): boolean {
    return kept !== undefined && !kept.isPutBack && !this.history.mayBeAgents(kept);
  }

  private piecesIn(file: string, versions: readonly Kept[], created: () => Kept[]): Piece[] {
    const { project, history } = this;
    const now = plainText(project, file);
    // A check that formats the agent's new file does not make it the person's.
    const isAgentsFile = versions.slice(0, 1).some((kept) => history.mayBeAgents(kept));
    const persons = versions.findLast((kept) => kept.by ?? (!isAgentsFile && this.isPersons(kept)));
    if (persons?.stamp === GONE)
      return now !== undefined && now === history.committedText(file)?.() ? [{ kept: persons, base: now }] : [];
    if (persons && !entryAt(path.join(project.root, file))) {
      const canReturn = (persons.copy ?? persons.link) && !persons.heldOut && !this.wasMoved(persons, created());
      return canReturn ? [{ kept: persons, base: '' }] : [];
    }
    const losses = lossesIn(project, history, file).filter(({ isSure }) => isSure);
    return now === undefined ? [] : losses.reverse().flatMap((loss) => this.hunksIn(loss, versions, now));
  }

  /** The latest version of each file that only the agent has written. */
  private createdFiles(): Kept[] {
    const { history } = this;
    return [...history.kept.versions].flatMap(([file, versions]) => {
      const isAgents = versions.slice(0, 1).some((kept) => history.mayBeAgents(kept));
      return isAgents && !history.committedText(file) ? versions.slice(-1).filter(({ copy }) => copy) : [];
    });
  }

  /** Putting it back would double it. A file with another ending is more likely a backup. */
  private wasMoved(kept: Kept, created: readonly Kept[]): boolean {
    const text = this.history.textOf(kept)?.() ?? '';
    const base = this.history.committedText(kept.path)?.() ?? '';
    const sharing = (part: (file: string) => string) =>
      created.filter((other) => part(other.path) === part(kept.path)).slice(0, MOST_COMPARED);
    return [...sharing((file) => path.basename(file)), ...sharing((file) => path.extname(file))].some((other) => {
      const now = this.history.textOf(other)?.();
      // A move changes a new file's imports, too.
      return now && isAlike(text, now) && (base === '' || !isUndone(base, text, now));
    });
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
}
