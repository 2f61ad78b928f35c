import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type * as z from 'zod/mini';
import { isFile } from '../../project/file-kind';
import { parseJson } from '../../project/json';
import { ancestors, isInside, relativePath } from '../../project/paths';
import type { Project } from '../../project/project';
import { type Command, plainOutput, runInGroup } from '../../project/run-shell';
import { folderAt } from '../../setup/detect-checks';
import { manifestOf } from '../../setup/toolchains';
import { type Measuring, NotMeasured } from '../measure';

const KEPT_CHARACTERS = 2 ** 26;

/** A package manager would otherwise fetch the version of itself that the project names. */
const NO_DOWNLOADS = { COREPACK_ENABLE_NETWORK: '0', pnpm_config_pm_on_fail: 'ignore' };

export interface ToolRun {
  readonly stdout: string;
  readonly stderr: string;
  /** Says why what it printed is of no use. */
  readonly unusable: (reason?: string) => NotMeasured;
  readonly exitCode: number;
}

/** The folder and those above it, as far as the root. */
export function foldersUpFrom({ root }: Project, cwd: string): string[] {
  return ancestors(cwd).filter((folder) => isInside(root, folder));
}

/** The project's own copy of a program. `npx` is no use here, as it downloads what is missing. */
export function installed(
  project: Project,
  cwd: string,
  program: string,
  name = program,
): [string, ...string[]] | undefined {
  const folders = foldersUpFrom(project, cwd);
  const script = process.platform === 'win32' ? `${program}.cmd` : program;
  const file = folders.map((folder) => path.join(folder, 'node_modules/.bin', script)).find(isFile);
  if (file) return [file];
  const manifest = manifestOf(folderAt(cwd));
  const isPlugAndPlay = folders.some((folder) => isFile(path.join(folder, '.pnp.cjs')));
  const isDeclared = name in { ...manifest?.dependencies, ...manifest?.devDependencies };
  return isPlugAndPlay && isDeclared ? ['yarn', 'run', '--binaries-only', program] : undefined;
}

export async function runTool(
  { cwd, signal, env }: Measuring,
  name: string,
  command: Command | undefined,
  settings: NodeJS.ProcessEnv = {},
): Promise<ToolRun> {
  if (!command) throw new NotMeasured(`${name} is not installed`);
  const streams = { stdout: '', stderr: '' };
  const options = { cwd, signal, env: { ...env, ...NO_DOWNLOADS, ...settings } };
  const { exitCode, whyNotStarted } = await runInGroup(command, options, (chunk, stream) => {
    if (streams[stream].length > 2 * KEPT_CHARACTERS) streams[stream] = streams[stream].slice(-KEPT_CHARACTERS);
    streams[stream] += chunk;
  });
  signal.throwIfAborted();
  const output = () =>
    `${gistOf(streams.stdout.slice(-50_000)).slice(-2000)}\n${gistOf(streams.stderr.slice(0, 50_000)).slice(0, 2000)}`.trim();
  if (whyNotStarted !== undefined) throw new NotMeasured(`${name} did not start`, whyNotStarted);
  if (exitCode === undefined) throw new NotMeasured(`${name} was stopped before it finished`, output());
  const cause =
    exitCode === 0 ? `the report of ${name} could not be read` : `${name} failed with exit code ${exitCode}`;
  return {
    stdout: plainOutput(streams.stdout),
    stderr: plainOutput(streams.stderr),
    exitCode,
    unusable: (reason = cause) => new NotMeasured(reason, output()),
  };
}

/** A long stack would crowd out the error above it. */
function gistOf(output: string): string {
  return plainOutput(output).replace(/^[ \t]+at .*\n?/gm, '');
}

export function reportOf<Report>(run: ToolRun, schema: z.ZodMiniType<Report>, text: string | null | undefined): Report {
  const report = schema.safeParse(parseJson(text ?? ''));
  if (!report.success) throw run.unusable();
  return report.data;
}

/** Reports are written outside the project, so that a run leaves nothing in it. */
export async function withReportFolder<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = await mkdtemp(path.join(tmpdir(), 'misslog-drift-'));
  return work(folder).finally(() => rm(folder, { recursive: true, force: true }));
}

export function pathFrom({ project, cwd }: Pick<Measuring, 'project' | 'cwd'>, file: string): string {
  return relativePath(project.root, path.resolve(cwd, file));
}
