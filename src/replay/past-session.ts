import path from 'node:path';
import type { Action } from '../agents/formats/hook-dialect';
import { Disk } from '../effects/disk';
import { type Effects, type FileChange, once, UNKNOWN } from '../effects/effects';
import { asJudged, withChanges } from '../effects/file-text';
import { perform } from '../effects/predict';
import { isInside, relativePath } from '../project/paths';
import type { RecordedCall } from '../sessions/recorded-calls';
import { type GitMove, gitMoveOf } from './git-moves';
import type { Past } from './past';
import { PastFiles, SessionFiles } from './past-files';
import type { Worktrees } from './worktrees';

const NO_EFFECTS = withChanges({ read: () => undefined, files: () => Promise.resolve([]) }, [], false);

/** Works out what each call of a session would do, in order: a call starts from what the earlier ones left. */
export class PastSession {
  private readonly files = new SessionFiles();
  private position = 0;
  private switched: RecordedCall['branch'];

  constructor(
    private readonly past: Past,
    private readonly worktrees: Worktrees,
    private readonly root: string,
  ) {}

  /** Undefined where the call cannot be made out. */
  async effectsOf(call: RecordedCall): Promise<Effects | undefined> {
    const { at, action, reads, original, outcome } = call;
    const from = ++this.position;
    const read = reads && !outcome && this.fileOf(call, reads);
    if (read && !this.files.seen.has(read)) this.files.seen.set(read, from);
    if (!action || action.kind === 'harmless') return action && NO_EFFECTS;
    const written = original === undefined ? undefined : pathOf(action);
    if (written)
      this.files.note(this.fileOf(call, written), {
        from,
        at,
        content: original ? once(() => asJudged(original)) : null,
      });
    try {
      return await this.past.objects.settled(() => this.predict(call, action)).then((done) => done());
    } catch {
      return undefined;
    }
  }

  /** It may be run again, so what it learns is noted only by the function that it gives. */
  private async predict(call: RecordedCall, action: Action): Promise<() => Effects> {
    const { worktrees } = this;
    const files = new PastFiles(this.past, worktrees, this.files, this.position, call.at);
    const cwd = worktrees.realPath(call.cwd);
    const root = worktrees.locate(cwd)?.root ?? this.root;
    const disk = new Disk(files, () => worktrees.roots);
    const commands = await perform(action, disk, cwd, root);
    const found = disk.changes((file) => file).filter((change) => files.realPath(change.path) === change.path);
    const changes = found.map((change): FileChange => {
      // An edit's old text vouches for a guessed version. A whole new text does not.
      const isDoubtful = change.kind === 'change' && !change.fragments && files.isGuessed(change.path);
      const name = worktrees.locate(change.path)?.name ?? relativePath(root, change.path);
      return { ...change, path: name, before: isDoubtful ? UNKNOWN : change.before };
    });
    const told = (this.switched?.at ?? 0) >= (call.branch?.at ?? 0) ? this.switched : call.branch;
    const branch = () => {
      const start = worktrees.locate(worktrees.realPath(commands[0]?.cwd ?? cwd))?.root;
      return start && worktrees.branchAt(start, call.at, start === root ? told : undefined);
    };
    const before = {
      read: (name: string) => files.text(path.join(root, name))(),
      files: () => Promise.resolve(files.below(root).map((file) => relativePath(root, file))),
    };
    return () => {
      const next = { from: this.position + 1, at: call.at };
      if (tookPlace(call)) {
        for (const { path: file, kind, after } of found) {
          // A script that failed may have stopped anywhere.
          this.files.note(file, { ...next, content: call.outcome ? UNKNOWN : kind === 'delete' ? null : after });
        }
        for (const command of call.outcome ? [] : commands) this.follow(gitMoveOf(command), next);
      }
      return { ...withChanges(before, changes, false), commands, branch };
    };
  }

  private follow(move: GitMove | undefined, next: { from: number; at: number }): void {
    if (move?.branch) this.switched = { name: move.branch, at: next.at };
    if (!move || move.branch) return;
    for (const file of this.files.notes.keys()) {
      if (move.isSweeping) this.files.note(file, { ...next, content: UNKNOWN });
      else if (move.restored?.some((each) => isInside(each, file)))
        this.files.note(file, { ...next, content: undefined });
    }
  }

  private fileOf({ cwd }: RecordedCall, file: string): string {
    return this.worktrees.realPath(path.resolve(cwd, file));
  }
}

/** A command that ends in an error has still run. An edit that does has not. */
export function tookPlace({ outcome, action }: RecordedCall): boolean {
  return !outcome || (outcome === 'failed' && action?.kind === 'shell');
}

function pathOf(action: Action | undefined): string | undefined {
  if (action?.kind === 'several') return pathOf(action.actions[0]);
  return action && 'path' in action ? action.path : undefined;
}
