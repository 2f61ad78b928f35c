import { messageOf, MisslogError } from './errors';
import { EVALS_PATH, isEvalFile, type Project, requireTrust } from './project';

/** Without optional locks, even `git status` leaves the user's index alone. */
async function run(project: Project, args: readonly string[], input?: string, env?: NodeJS.ProcessEnv) {
  requireTrust(project);
  // Asked for here: most tool calls, and logging a miss, start no process. Loading execa takes longer than git does.
  const { execFile } = process.getBuiltinModule('node:child_process');
  const options = {
    cwd: project.root,
    env: { ...process.env, ...project.gitEnv, ...env },
    encoding: 'buffer',
    maxBuffer: 2 ** 30,
    windowsHide: true,
  } as const;
  const failure = (cause: string) => new MisslogError(`git ${args[0] ?? ''} failed: ${cause}`);
  return new Promise<Buffer | MisslogError>((resolve) => {
    const { stdin } = execFile('git', ['--no-optional-locks', ...args], options, (error, stdout, stderr) =>
      resolve(error ? failure(error.code === 'ENOENT' ? 'git is not on PATH' : stderr.toString().trim()) : stdout),
    );
    // Git may end without reading.
    stdin?.on('error', () => undefined).end(input);
  }).catch((error: unknown) => failure(messageOf(error)));
}

export async function gitBytes(
  project: Project,
  args: readonly string[],
  input?: string,
  env?: NodeJS.ProcessEnv,
): Promise<Buffer> {
  const result = await run(project, args, input, env);
  if (result instanceof Error) throw result;
  return result;
}

export async function git(
  project: Project,
  args: readonly string[],
  input?: string,
  env?: NodeJS.ProcessEnv,
): Promise<string> {
  return (await gitBytes(project, args, input, env)).toString();
}

/** For questions to which git may well have no answer, such as a file at a commit that lacks it. */
export async function askGit(project: Project, args: readonly string[], input?: string): Promise<string | undefined> {
  if (!project.gitDir || !project.trusted) return undefined;
  const result = await run(project, args, input);
  return result instanceof Error ? undefined : result.toString();
}

export function splitNames(output: string | undefined): string[] {
  return output?.split('\0').filter(Boolean) ?? [];
}

/** The project's own files: those that git tracks or would track. Where git cannot be asked, a walk stands in. */
export async function listFiles(project: Project, patterns: readonly string[] = ['**']): Promise<string[]> {
  const pathspecs = patterns.map((pattern) => `:(glob)${pattern}`);
  const names = await askGit(project, ['ls-files', '-z', '-co', '--exclude-standard', '--', ...pathspecs]);
  if (names !== undefined) return [...new Set(splitNames(names))];
  const { default: glob } = await import('fast-glob');
  return glob([...patterns], {
    cwd: project.root,
    dot: true,
    deep: 8,
    followSymbolicLinks: false,
    suppressErrors: true,
    ignore: ['**/{.git,node_modules,.venv,target}/**'],
  });
}

/** For whatever drafts the harness or answers an agent, neither of which may learn of an eval task. */
export async function listFilesWithoutEvals(project: Project): Promise<string[]> {
  return (await listFiles(project)).filter((file) => !isEvalFile(file));
}

/** The same for `git grep`, as a pathspec. */
export const WITHOUT_EVALS = `:(exclude,glob)**/${EVALS_PATH}/**`;

export async function commitCalled(project: Project, ref: string): Promise<string> {
  const commit = (await askGit(project, ['rev-parse', '--verify', '--end-of-options', `${ref}^{commit}`]))?.trim();
  if (!commit) throw new MisslogError(`Git knows no commit "${ref}" in ${project.root}.`);
  return commit;
}

export async function withoutIgnored(project: Project, files: readonly string[]): Promise<string[]> {
  const ignored = new Set(splitNames(await askGit(project, ['check-ignore', '-z', '--stdin'], files.join('\0'))));
  return files.filter((file) => !ignored.has(file));
}
