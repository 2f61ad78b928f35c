// Which worktree a past path lay in, and what was checked out there at the time.
import path from 'node:path';
import { askGit } from '../project/git';
import { orNothing } from '../project/or-nothing';
import { realPath } from '../project/paths';
import { currentBranch, findProject, ownGitDir, type Project } from '../project/project';
import { remembered } from '../project/remembered';
import { readText } from '../project/text-file';
import type { RecordedCall } from '../sessions/recorded-calls';

const MAX_COMMITS = 20_000;
const REFLOG_LINE = /^\w+ (\w+) .*?> (\d+) [+-]\d{4}(?:\tcheckout: moving from (\S+) to (\S+))?/gm;
/** Agents make worktrees in a hidden folder of the project, and git forgets them when they are removed. */
const PASSING_WORKTREE = /^(?:\.[^/]+\/|\.)worktrees\/[^/]+(?:\/|$)/;

export interface Located {
  readonly root: string;
  /** From that root. */
  readonly name: string;
}

interface Move {
  /** When it had surely happened: git keeps whole seconds. */
  readonly at: number;
  readonly commit: string;
  readonly from?: string;
  readonly to?: string;
}

export class Worktrees {
  readonly locate = remembered((file): Located | undefined => {
    const root = this.roots.findLast((each) => file === each || file.startsWith(each + path.sep));
    if (root === undefined) return undefined;
    const name = file.slice(root.length + 1).replaceAll(path.sep, '/');
    const [inner] = PASSING_WORKTREE.exec(name) ?? [];
    return inner ? { root: path.resolve(root, inner), name: name.slice(inner.length) } : { root, name };
  });

  /** Today's links lead to the worktrees, but say nothing of the files that were in them. */
  readonly realPath = remembered((file) => (this.locate(file) ? file : realPath(file)));

  private readonly reflogOf = remembered((root) => {
    const own = orNothing(() => findProject(root));
    const text =
      own?.root === root && own.gitDir ? orNothing(() => readText(path.join(ownGitDir(own), 'logs/HEAD'))) : '';
    const moves = inOrder(
      [...(text ?? '').matchAll(REFLOG_LINE)].map(([, commit = '', seconds, from, to]) => ({
        at: after(seconds),
        commit,
        from,
        to,
      })),
    );
    return { moves, switches: moves.filter(({ to }) => to), branch: own && orNothing(() => currentBranch(own)) };
  });

  private constructor(
    readonly roots: readonly string[],
    private readonly mainLine: readonly Move[],
  ) {}

  static async read(project: Project, roots: readonly string[]): Promise<Worktrees> {
    const log = await askGit(project, ['rev-list', '--first-parent', '--timestamp', `-${MAX_COMMITS}`, 'HEAD', '--']);
    const commits = [...(log ?? '').matchAll(/(\d+) (\w+)/g)].map(([, seconds, commit = '']) => ({
      at: after(seconds),
      commit,
    }));
    return new Worktrees([...new Set(roots)].sort(), inOrder(commits.reverse()));
  }

  /** From the reflog, and where that does not reach, from the dates of the commits. Before the first, that one is a guess. */
  headAt(root: string, at: number): { commit?: string; isGuess: boolean } {
    const { moves } = this.reflogOf(root);
    const known = lastBy(moves, at) ?? lastBy(this.mainLine, at);
    return { commit: (known ?? this.mainLine[0])?.commit, isGuess: !known };
  }

  /** `told` holds until the reflog shows a checkout. */
  branchAt(root: string, at: number, told: RecordedCall['branch']): string | undefined {
    const { moves, switches, branch } = this.reflogOf(root);
    const last = lastBy(switches, at);
    if (told && (!last || last.at <= told.at)) return told.name;
    return last?.to ?? (lastBy(moves, at) && (switches[0]?.from ?? branch));
  }
}

function after(seconds: string | undefined): number {
  return (Number(seconds) + 1) * 1000;
}

function inOrder(moves: Move[]): Move[] {
  return moves.sort((a, b) => a.at - b.at);
}

function lastBy(moves: readonly Move[], at: number): Move | undefined {
  let [low, high] = [0, moves.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((moves[middle]?.at ?? 0) <= at) low = middle + 1;
    else high = middle;
  }
  return moves[low - 1];
}
