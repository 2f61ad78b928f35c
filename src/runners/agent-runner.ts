import { statSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import path from 'node:path';
import { writeFile } from 'atomically';
import type { Agent } from '../agents/formats/agent';
import type { Headless } from '../agents/formats/headless';
import { OWN_RUN_VARIABLE } from '../agents/formats/hook-dialect';
import { commandEnv, userPath } from '../checks/user-path';
import { MisslogError } from '../project/errors';
import { isFile } from '../project/file-kind';
import { misslogHome, type Project } from '../project/project';
import { type Command, plainOutput, runInGroup } from '../project/run-shell';
import { oneLine } from '../project/wording';
import { OWN_RUN_MARK } from '../sessions/session';
import { boundedRunner, type Call, failure } from './bounded-runner';
import { type Question, type Runner, textToSend } from './runner';

const SIGNED_OUT =
  /not (?:logged|signed) in|\/login|\b401\b|unauthori[sz]ed|authenticat|auth method|invalid api key|api key not valid|_API_KEY/i;

/** Asks in a folder outside the repository, so that none of its files, steering or hooks comes into play. */
export function agentRunner(project: Project, agent: Agent, headless: Headless): Runner {
  const { id, name } = agent;
  const destination = `${headless.provider}, or the provider that ${name} is set up to use`;
  return boundedRunner({ id, name, destination }, async (question, call) => {
    const program = findProgram(project, headless.program);
    if (!program) throw new MisslogError(`${name} cannot be asked, because "${headless.program}" is not on PATH.`);
    const { args, env, files = {} } = headless.asking(agent.homeFolder());
    // Always the same one: agents keep a record of every folder that they have been started in.
    const cwd = path.join(misslogHome(), 'asking', id);
    await mkdir(cwd, { recursive: true });
    for (const [file, text] of Object.entries(files)) await writeFile(path.join(cwd, file), text);

    const ran = await run(project, [program, ...args], { cwd, env }, question, call);
    const { answer, error = ran.error } = headless.outcomeOf(ran.stdout);
    if (error === undefined) return answer ?? '';
    const isSignedOut = SIGNED_OUT.test(error) || headless.signedOutExitCodes?.some((code) => code === ran.exitCode);
    if (!isSignedOut) throw failure(name, error);
    // Its own words stay, for the person who signs in through a key or another provider.
    const words = oneLine(error, 200);
    throw new MisslogError(`${name} is not signed in, so run "${headless.signIn}" in a terminal (it says "${words}").`);
  });
}

/** Runs at the root, where the paths in the person's command lead. What it may do there is up to that command. */
export function commandRunner(project: Project, command: string): Runner {
  const name = `"${oneLine(command, 60)}"`;
  return boundedRunner({ id: 'command', name, destination: `the command ${name}` }, async (question, call) => {
    const { stdout, error } = await run(project, command, { cwd: project.root }, question, call);
    if (error !== undefined) throw failure(name, error);
    return stdout;
  });
}

/** Relative folders on PATH are left out: they would find a repository's own file of that name. */
export function findProgram(project: Project, program: string): string | undefined {
  const endings = process.platform === 'win32' ? (process.env.PATHEXT ?? '.EXE;.CMD').split(';') : [''];
  return userPath(project)
    .split(path.delimiter)
    .filter((folder) => path.isAbsolute(folder))
    .flatMap((folder) => endings.map((ending) => path.join(folder, program + ending)))
    .find(isProgram);
}

function isProgram(file: string): boolean {
  return isFile(file) && (process.platform === 'win32' || (statSync(file).mode & 0o111) !== 0);
}

async function run(
  project: Project,
  command: Command,
  place: { cwd: string; env?: NodeJS.ProcessEnv },
  question: Question,
  { signal, counted }: Call,
): Promise<{ stdout: string; exitCode?: number; error?: string }> {
  const env = { ...commandEnv(project), PWD: place.cwd, [OWN_RUN_VARIABLE]: '1', ...place.env };
  const input = `${OWN_RUN_MARK}\n${textToSend(question)}\n`;
  const output = { stdout: '', stderr: '' };
  const { exitCode, whyNotStarted } = await runInGroup(command, { ...place, env, signal, input }, (chunk, stream) => {
    output[stream] += counted(chunk);
  });
  const [stdout, stderr] = [plainOutput(output.stdout), plainOutput(output.stderr)];
  if (exitCode === 0) return { stdout };
  if (exitCode === undefined) return { stdout, error: whyNotStarted ?? 'it was ended from outside' };
  return { stdout, exitCode, error: causeIn(stderr) ?? causeIn(stdout) ?? `it exited with code ${exitCode}` };
}

/** Warnings come before the cause, and a stack or a usage text after it. */
function causeIn(output: string): string | undefined {
  const lines = output.split('\n').filter((line) => line.trim());
  return lines.find((line) => /^\W*\w*error\b/i.test(line)) ?? (lines.slice(-3).join(' ') || undefined);
}
