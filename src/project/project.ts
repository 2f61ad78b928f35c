import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { MisslogError } from './errors';
import { ancestors, fileNameFor } from './paths';

export const CONFIG_PATH = '.misslog/config.json';
export const EVALS_PATH = '.misslog/evals';

/** Tasks, hidden tests and sample answers, which no agent is to see. Also those of a project within this one. */
export function isEvalFile(file: string): boolean {
  return `/${file}/`.includes(`/${EVALS_PATH}/`);
}

export interface Project {
  readonly root: string;
  /** Git's common directory. Absent outside a repository. */
  readonly gitDir?: string;
  /** What all worktrees of a clone share: the history and the accepted config. */
  readonly cloneState: string;
  /** What each worktree keeps to itself: check results, turns and the undo journal. */
  readonly worktreeState: string;
  /** An untrusted project is only read: no process starts in it and no plan applies. */
  readonly trusted: boolean;
  /** Leads our git to another repository than the root's own, as in a scratch copy. */
  readonly gitEnv?: NodeJS.ProcessEnv;
}

export function misslogHome(): string {
  const chosen = process.env.MISSLOG_HOME;
  return chosen ? path.resolve(chosen) : path.join(homedir(), '.misslog');
}

/** Reads `.git` directly, since starting git would cost every hook call a process. */
export function findProject(from: string, trusted = true): Project {
  const start = realpathSync.native(from);
  for (const root of ancestors(start)) {
    const ownDir = gitDirAt(root);
    if (!ownDir) continue;
    const gitDir = followPointer(path.join(ownDir, 'commondir')) ?? ownDir;
    const [cloneState, worktreeState] = [path.join(gitDir, 'misslog'), path.join(ownDir, 'misslog')];
    return { root, gitDir, cloneState, worktreeState, trusted };
  }
  const root = ancestors(start).find((folder) => existsSync(path.join(folder, CONFIG_PATH))) ?? start;
  const state = path.join(misslogHome(), 'folders', fileNameFor(root));
  return { root, cloneState: state, worktreeState: state, trusted };
}

/** The worktree's own record of the accepted config, and then the main one's, which stands in until it has one. */
export function acceptedFiles({ worktreeState, cloneState }: Project): [string, ...string[]] {
  const fileIn = (state: string) => path.join(state, 'accepted.json');
  return worktreeState === cloneState ? [fileIn(cloneState)] : [fileIn(worktreeState), fileIn(cloneState)];
}

/** The plan that is being applied, or was when its process was killed. */
export function intentFile(project: Project): string {
  return path.join(project.worktreeState, 'applying.json');
}

export function pauseFile(project: Project): string {
  return path.join(project.cloneState, 'paused.json');
}

/** Where this worktree's HEAD and index are. */
export function ownGitDir(project: Project): string {
  return path.dirname(project.worktreeState);
}

/** Undefined with a detached HEAD, or outside git. */
export function currentBranch(project: Project): string | undefined {
  return (
    project.gitDir && /^ref: refs\/heads\/(.+)/.exec(readFileSync(path.join(ownGitDir(project), 'HEAD'), 'utf8'))?.[1]
  );
}

export function requireRepository(project: Project, action: string): string {
  if (project.gitDir) return project.gitDir;
  throw new MisslogError(`${action} needs a git repository, and ${project.root} is not in one. Run "git init" first.`);
}

export function requireTrust(project: Project): void {
  if (!project.trusted) throw new MisslogError('This folder is not trusted, so Misslog only reads it.');
}

function gitDirAt(folder: string): string | undefined {
  const dotGit = path.join(folder, '.git');
  const gitDir = followPointer(dotGit) ?? dotGit;
  return existsSync(path.join(gitDir, 'HEAD')) ? gitDir : undefined;
}

/** Worktrees and submodules name their git directories in one-line files. */
function followPointer(file: string): string | undefined {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) return undefined;
  const target = readFileSync(file, 'utf8').replace(/^gitdir:/, '');
  return path.resolve(path.dirname(file), target.trim());
}
