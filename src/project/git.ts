import { execa } from 'execa';
import glob from 'fast-glob';
import { MisslogError } from './errors';
import { type Project, requireTrust } from './project';

/** Without optional locks, even `git status` leaves the user's index alone. */
function run(project: Project, args: readonly string[], input?: string) {
  requireTrust(project);
  const options = { cwd: project.root, input, reject: false, stripFinalNewline: false } as const;
  return execa('git', ['--no-optional-locks', ...args], options);
}

export async function git(project: Project, args: readonly string[]): Promise<string> {
  const result = await run(project, args);
  if (!result.failed) return result.stdout;
  const cause = result.code === 'ENOENT' ? 'git is not on PATH' : result.stderr.trim();
  throw new MisslogError(`git ${args[0] ?? ''} failed: ${cause}`);
}

/** For questions to which git may well have no answer, such as a file at a commit that lacks it. */
export async function askGit(project: Project, args: readonly string[], input?: string): Promise<string | undefined> {
  if (!project.gitDir || !project.trusted) return undefined;
  const result = await run(project, args, input);
  return result.failed ? undefined : result.stdout;
}

export function splitNames(output: string | undefined): string[] {
  return output?.split('\0').filter(Boolean) ?? [];
}

/** The project's own files: those that git tracks or would track. Where git cannot be asked, a walk stands in. */
export async function listFiles(project: Project, patterns: readonly string[] = ['**']): Promise<string[]> {
  const pathspecs = patterns.map((pattern) => `:(glob)${pattern}`);
  const names = await askGit(project, ['ls-files', '-z', '-co', '--exclude-standard', '--', ...pathspecs]);
  if (names !== undefined) return [...new Set(splitNames(names))];
  return glob([...patterns], {
    cwd: project.root,
    dot: true,
    deep: 8,
    followSymbolicLinks: false,
    suppressErrors: true,
    ignore: ['**/{.git,node_modules,.venv,target}/**'],
  });
}

export async function withoutIgnored(project: Project, files: readonly string[]): Promise<string[]> {
  const ignored = new Set(splitNames(await askGit(project, ['check-ignore', '-z', '--stdin'], files.join('\0'))));
  return files.filter((file) => !ignored.has(file));
}
