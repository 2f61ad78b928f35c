import path from 'node:path';
import type { Action } from '../agents/formats/hook-dialect';
import { Disk } from '../effects/disk';
import { type Content, type Effects, type FileChange, once, UNKNOWN } from '../effects/effects';
import { mayWrite } from '../effects/file-commands';
import { asJudged, withChanges } from '../effects/file-text';
import { commandsOf, perform } from '../effects/predict';
import { isInside, relativePath } from '../project/paths';
import type { RecordedCall } from '../sessions/recorded-calls';
import { type GitMove, gitMoveOf } from './git-moves';
import type { Past } from './past';
import { PastFiles, SessionFiles } from './past-files';
import type { Worktrees } from './worktrees';

const NO_EFFECTS = withChanges({ read: UNKNOWN, files: () => Promise.resolve([]) }, [], false);

/** Works out what each call of a session would do, in order: a call starts from what the earlier ones left. */
export class PastSession {
  private readonly files = new SessionFiles();
  private position = 0;
  private switched: RecordedCall['branch'];

  /** Without `mindsFiles` the effects hold only commands, which need nothing from git. */
  constructor(
    private readonly past: Past,
    private readonly worktrees: Worktrees,
    private readonly root: string,
    private readonly mindsFiles = true,
  ) {}

  /** Undefined where the call cannot be made out. */
  async effectsOf(call: RecordedCall): Promise<Effects | undefined> {
    const { action } = call;
    this.position++;
    if (this.mindsFiles) this.noteEvidence(call);
    if (!action || action.kind === 'harmless') return action && NO_EFFECTS;
    const { worktrees } = this;
    const cwd = worktrees.realPath(call.cwd);
    const root = worktrees.locate(cwd)?.root ?? this.root;
    let effects: Effects;
    try {
      const commands = commandsOf(action, cwd, this.past.parserAt(root));
      const needsFiles = this.mindsFiles && (action.kind !== 'shell' || commands.some(mayWrite));
      effects = needsFiles
        ? await this.predict(call, action, cwd, root)
        : { commands, changes: [], isFinal: false, read: UNKNOWN, files: NO_EFFECTS.files };
    } catch {
      return undefined;
    }
    // What runs in another project is no business of this one's guards, though it may still write to files here.
    const commands = effects.commands.filter(
      (each) => each.cwd === undefined || worktrees.locate(worktrees.realPath(each.cwd)),
    );
    const told = (this.switched?.at ?? 0) >= (call.branch?.at ?? 0) ? this.switched : call.branch;
    const branch = () => {
      const start = worktrees.locate(worktrees.realPath(commands[0]?.cwd ?? cwd))?.root;
      return start && worktrees.branchAt(start, call.at, start === root ? told : undefined);
    };
    for (const command of call.outcome ? [] : commands) this.follow(gitMoveOf(command), call.at);
    return Object.assign(effects, { commands, branch });
  }

  /** A file that was read was there, and an agent may have kept the text that it wrote over. */
  private noteEvidence(call: RecordedCall): void {
    const { at, action, reads, original, outcome } = call;
    const read = reads && !outcome && this.fileOf(call, reads);
    if (read && !this.files.seen.has(read)) this.files.seen.set(read, this.position);
    const written = original === undefined ? undefined : pathOf(action);
    const content = original ? once(() => asJudged(original)) : null;
    if (written) this.files.note(this.fileOf(call, written), { from: this.position, at, content });
  }

  private async predict(call: RecordedCall, action: Action, cwd: string, root: string): Promise<Effects> {
    const { past, worktrees } = this;
    const files = new PastFiles(past, worktrees, this.files, this.position, call.at);
    const { commands, found, folders } = await past.objects.settled(async () => {
      const disk = new Disk(files, () => worktrees.roots);
      return {
        commands: await perform(action, disk, cwd, past.parserAt(root)),
        found: disk.changes((file) => file).filter((change) => files.realPath(change.path) === change.path),
        folders: disk.madeFolders,
      };
    });
    const changes = found.map(({ path: file, kind, before, after, fragments }): FileChange => {
      // An edit's old text vouches for a guessed version. A whole new text does not.
      const isDoubtful = kind === 'change' && !fragments && files.isGuessed(file, call.isUndated);
      const name = worktrees.locate(file)?.name ?? relativePath(root, file);
      return { path: name, kind, before: isDoubtful ? UNKNOWN : before, after, fragments };
    });
    if (tookPlace(call)) {
      for (const folder of folders) this.files.folders.add(folder);
      for (const { path: file, kind, after } of found) {
        // A script that failed may have stopped anywhere.
        this.noteAfter(file, call.at, call.outcome ? UNKNOWN : kind === 'delete' ? null : after);
      }
    }
    const others = {
      read: (name: string) => files.text(path.join(root, name))(),
      files: () => past.objects.settled(() => files.below(root).map((file) => relativePath(root, file))),
    };
    const isCommitted = (name: string) => Promise.resolve(files.entry(path.join(root, name)) !== undefined);
    return Object.assign(withChanges(others, changes, false), { commands, isCommitted });
  }

  private follow(move: GitMove | undefined, at: number): void {
    if (move?.branch) this.switched = { name: move.branch, at };
    if (!move || move.branch) return;
    for (const file of this.files.notes.keys()) {
      if (move.isSweeping) this.noteAfter(file, at, UNKNOWN);
      else if (move.restored?.some((each) => isInside(each, file))) this.noteAfter(file, at, undefined);
    }
  }

  private noteAfter(file: string, at: number, content: Content | null | undefined): void {
    this.files.note(file, { from: this.position + 1, at, content });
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
