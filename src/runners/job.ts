import path from 'node:path';
import { OWN_RUN_VARIABLE, UNATTENDED_VARIABLE } from '../agents/formats/hook-dialect';
import { withoutGitVariables } from '../copies/own-repository';
import { MisslogError } from '../project/errors';
import { isFolder } from '../project/file-kind';
import { realPath } from '../project/paths';
import { findProject, type Project } from '../project/project';
import { type CleanHome, withCleanHome } from './clean-home';
import type { Launcher } from './launchers';
import { type Limit, limited, tooLong } from './limits';
import { failureOf, runProgram } from './program';
import { type RunFolder, withRunFolder } from './run-folder';
import type { Sandbox } from './sandbox';
import { wallsAround } from './walls';
import { recordOf } from './work-record';
import type { Ending, Job, Work } from './worker';

const DEFAULT_TIMEOUT_MS = 30 * 60_000;
const LONGEST_OUTPUT = 64_000_000;
const IN_SANDBOX = 'It ran in a sandbox, which --no-sandbox lifts.';

const UNATTENDED = { [UNATTENDED_VARIABLE]: '1', [OWN_RUN_VARIABLE]: undefined };

interface Means {
  readonly name: string;
  readonly launcher: Launcher;
  readonly sandbox?: Sandbox;
}

export async function runJob(project: Project, means: Means, given: Job): Promise<Work> {
  const job = { ...given, cwd: realPath(path.resolve(project.root, given.cwd)) };
  if (!isFolder(job.cwd)) throw new MisslogError(`${means.name} cannot work in ${job.cwd}, which is not a folder.`);
  if (job.maxDollars !== undefined && !(job.maxDollars > 0)) {
    throw new MisslogError(`The cost cap must be more than 0, but it is ${job.maxDollars}.`);
  }
  return withRunFolder(async (folder) => {
    const run = (home?: CleanHome) => runIn(project, means, job, folder, home);
    return job.cleanHome || job.tools === 'all' ? withCleanHome(folder, await means.launcher.carried(), run) : run();
  });
}

async function runIn(project: Project, means: Means, job: Job, folder: RunFolder, home?: CleanHome): Promise<Work> {
  const { name, launcher, sandbox } = means;
  const { cwd, prompt, tools, signal, timeoutMs = DEFAULT_TIMEOUT_MS, maxDollars } = job;
  const hidden = (job.hidden ?? []).map((file) => path.resolve(project.root, file));
  const walls = wallsAround(folder, { writable: [cwd, ...(home?.shared ?? [])], hidden }, launcher.program);
  const launch = await launcher.launch({
    tools,
    root: findProject(cwd).root,
    cleanHome: home && folder.home,
    scratch: folder.temp,
    maxDollars: maxDollars === Infinity ? undefined : maxDollars,
    isSandboxed: sandbox !== undefined,
    walls: sandbox?.name === 'agent' ? walls : undefined,
  });
  const command = sandbox?.around?.(launch.command, walls, { cwd, temp: folder.temp }) ?? launch.command;
  const env = { ...withoutGitVariables(), ...job.env, ...UNATTENDED, ...home?.env, ...launch.env };

  const start = performance.now();
  const [ran, limit] = await limited({ signal, timeoutMs, longest: LONGEST_OUTPUT }, async (call, met) => {
    return [await runProgram(project, command, { cwd, env }, prompt, call), met()] as const;
  });
  const ms = Math.round(performance.now() - start);
  const outcome = await launch.read(ran.stdout);
  const words = outcome.error ?? ran.error;
  const ownEnding = (): Ending => {
    if (outcome.isOverBudget) return { ending: 'over-budget' };
    if (words === undefined) return { ending: 'done' };
    const { kind, message } = failureOf(name, words, ran, launcher.headless);
    const hint = kind === 'sign-in' ? home?.leftBehind : kind === 'crash' && sandbox && IN_SANDBOX;
    return { ending: 'error', error: { kind, message: hint ? `${message} ${hint}` : message } };
  };
  const ending = limit ? endingAt(limit, name) : ownEnding();
  return { ...ending, ...recordOf(prompt, outcome, ran), ms, sandbox: sandbox?.name ?? 'none' };
}

function endingAt(limit: Limit, name: string): Ending {
  if (limit !== 'too-long') return { ending: limit };
  return { ending: 'error', error: { kind: 'crash', message: tooLong(name, LONGEST_OUTPUT) } };
}
