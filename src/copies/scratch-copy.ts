import { mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { causeOf, codeOf, MisslogError } from '../project/errors';
import { entryAt } from '../project/file-kind';
import { foldersAbove, isInside, realPath } from '../project/paths';
import { findProject, type Project, requireRepository } from '../project/project';
import { prepareCheckout } from './check-out';
import { copyDependencies, copyFiles } from './copy-files';
import { allFinished } from './lanes';
import { type Change, OwnRepository } from './own-repository';
import { makeScratchFolder } from './scratch-folder';
import { variablesFor } from './variables';
import { findLeads, type Leads, redirectFile, redirectLink, redirectText } from './way-back';
import { listWorkingFiles } from './working-files';

export interface CopyOptions {
  /** Any name of a commit. By default, the working tree as it is. */
  readonly commit?: string;
  /** Asked of each file and each folder of dependencies, by its path from the root. */
  readonly omit?: (path: string) => boolean;
  /** Written before the commit, and part of it. */
  readonly overlay?: readonly CopiedFile[];
  /** False leaves out node_modules and the like. */
  readonly dependencies?: boolean;
  /** Stops the copying, and later removes the copy. */
  readonly signal?: AbortSignal;
}

export interface CopiedFile {
  readonly path: string;
  readonly content: string | Buffer;
  readonly executable?: boolean;
  /** A symlink, whose target is the content. */
  readonly isLink?: boolean;
}

/** A repository of one commit, outside the user's tree, that shares no file with it. */
export interface ScratchCopy {
  readonly root: string;
  /** With a history and local state of its own. Git is asked in `ownGit`'s repository. */
  readonly project: Project;
  readonly commit: string;
  /** What git ignores and was copied all the same, such as node_modules. */
  readonly dependencies: readonly string[];
  /** The variables to lay over ours for a process in the copy, so that none leads to the original. Undefined unsets. */
  readonly env: NodeJS.ProcessEnv;
  /** Turns the original's absolute paths in a text, such as a command, into the copy's. */
  redirect(text: string): string;
  /** In the copy's `.git`, to prepare what an agent or a hook finds there. Not for use after an agent has worked. */
  git(args: readonly string[]): Promise<string>;
  /** On the copy's files, in a repository that nothing in the copy can change. */
  ownGit(args: readonly string[], input?: string, env?: NodeJS.ProcessEnv): Promise<string>;
  /** Replaces a file, and never writes through a link that leaves the copy. */
  write(file: CopiedFile): void;
  /** Never through a link that leaves the copy. */
  remove(path: string): void;
  /** Since the first commit, whether committed or not. Ignored files do not count. */
  changes(): Promise<Change[]>;
  /** The same, as a patch for `git apply`. */
  diff(): Promise<string>;
  /** Back to the first commit. Dependencies stay as they now are; other ignored files go, unless kept. */
  reset(options?: { keepIgnored: boolean }): Promise<void>;
  dispose(): Promise<void>;
}

export async function withCopy<Result>(
  project: Project,
  options: CopyOptions,
  work: (copy: ScratchCopy) => Promise<Result>,
): Promise<Result> {
  const copy = await makeCopy(project, options);
  try {
    return await work(copy);
  } finally {
    await copy.dispose();
  }
}

export async function makeCopy(project: Project, options: CopyOptions = {}): Promise<ScratchCopy> {
  requireRepository(project, 'A scratch copy');
  const { signal } = options;
  const folder = makeScratchFolder(project.root);
  const root = path.join(folder.path, path.basename(project.root) || 'project');
  let removal: Promise<void> | undefined;
  const dispose = () => {
    signal?.removeEventListener('abort', onCancel);
    return (removal ??= folder.remove());
  };
  const onCancel = () => void dispose().catch(() => undefined);
  try {
    const { repository, commit, moves, dependencies } = await fill(project, root, options);
    signal?.throwIfAborted();
    signal?.addEventListener('abort', onCancel);
    return {
      root,
      project: { ...findProject(root), gitEnv: repository.variables },
      commit,
      dependencies,
      env: variablesFor(project, root, moves),
      redirect: (text) => redirectText(text, moves),
      git: (args) => repository.gitInTwin(args),
      ownGit: (args, input, env) => repository.git(args, input, env),
      write: (file) => writeInside(root, file),
      remove: (name) => removeInside(root, name),
      changes: () => repository.changesSince(commit),
      diff: () => repository.diffSince(commit),
      reset: (how) => repository.resetTo(commit, how?.keepIgnored),
      dispose,
    };
  } catch (error) {
    await dispose();
    signal?.throwIfAborted();
    throw codeOf(error)
      ? new MisslogError(`Cannot make a scratch copy in ${path.dirname(folder.path)}: ${causeOf(error)}.`)
      : error;
  }
}

/** The dependencies take longest, so git's work and the search for links are done while they are copied. */
async function fill(project: Project, root: string, options: CopyOptions) {
  const { commit: ref, omit = () => false, overlay = [], signal } = options;
  mkdirSync(root);
  const isAllInCommit = ref !== undefined && options.dependencies === false;
  const listing = isAllInCommit ? Promise.resolve({ files: [], dependencies: [] }) : listWorkingFiles(project);
  const preparing =
    ref === undefined ? undefined : prepareCheckout(project, ref, { to: root, spare: path.dirname(root), omit });
  await allFinished([listing, Promise.resolve(preparing)]);
  const [working, checkout] = [await listing, await preparing];
  const files = checkout?.files ?? working.files.filter((file) => !omit(file));
  // Another commit may track what is ignored today, or have a link where there is now a folder.
  const tracked = new Set(checkout?.files);
  const folders = new Set([...tracked].flatMap(foldersAbove));
  const isFree = (name: string) =>
    !folders.has(name) && ![name, ...foldersAbove(name)].some((each) => tracked.has(each));
  const wanted = options.dependencies === false ? [] : working.dependencies;
  const dependencies = wanted.filter((name) => !omit(name) && isFree(name));

  const whole = { from: project.root, to: root };
  const parts = dependencies.map((name) => ({
    from: realPath(path.join(project.root, name)),
    to: path.join(root, name),
  }));
  const moves = [...parts.filter(({ from, to }) => from !== project.root + to.slice(root.length)), whole];
  const repository = new OwnRepository({ ...project, root }, dependencies);
  const leads: Leads = { links: [], texts: [] };
  const commitFiles = async () => {
    await (checkout?.write() ?? copyFiles(whole, files, signal));
    for (const file of files) redirectLink(path.join(root, file), [whole]);
    for (const file of overlay) writeInside(root, file);
    for (const file of overlay) (file.isLink ? redirectLink : redirectFile)(path.join(root, file.path), [whole]);
    return repository.create();
  };
  const copying = copyDependencies(parts, signal);
  const committing = commitFiles();
  await allFinished([copying, committing, ...parts.map((part) => findLeads(part, leads))]);
  for (const link of leads.links) redirectLink(link, moves);
  for (const file of leads.texts) redirectFile(file, moves);
  return { repository, commit: await committing, moves, dependencies };
}

function removeInside(root: string, name: string): void {
  const file = path.resolve(root, name);
  if (isInside(root, realPath(path.dirname(file)))) rmSync(file, { force: true, recursive: true });
}

function writeInside(root: string, { path: name, content, executable, isLink }: CopiedFile): void {
  const file = path.resolve(root, name);
  if (!isInside(root, realPath(path.dirname(file)))) throw new MisslogError(`${name} lies outside the scratch copy.`);
  const isExecutable = executable ?? (entryAt(file)?.isFile() && ((entryAt(file)?.mode ?? 0) & 0o100) !== 0);
  mkdirSync(path.dirname(file), { recursive: true });
  rmSync(file, { force: true });
  if (isLink) symlinkSync(content, file);
  else writeFileSync(file, content, { mode: isExecutable ? 0o755 : 0o644 });
}
