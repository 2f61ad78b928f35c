// Starting an agent or a command with nobody there, which asking and working have in common.
import { statSync } from 'node:fs';
import path from 'node:path';
import type { Headless, Invocation } from '../agents/formats/headless';
import { commandEnv, userPath } from '../checks/user-path';
import { isFile } from '../project/file-kind';
import type { Project } from '../project/project';
import { replaceFile } from '../project/replace-file';
import { type Command, plainOutput, runInGroup } from '../project/run-shell';
import { oneLine } from '../project/wording';
import { OWN_RUN_MARK } from '../sessions/session';
import { failure } from './bounded-runner';
import type { Call } from './limits';

const SIGNED_OUT =
  /not (?:logged|signed) in|\/login|\b401\b|unauthori[sz]ed|authenticat|auth method|invalid api key|api key not valid|_API_KEY|(?:log|sign) in again/i;
const RATE_LIMITED =
  /\b[45]29\b|rate.?limit|too many requests|usage limit|hit your .{0,20}limit|quota|resource.exhausted|overloaded|throttl/i;

export interface Failure {
  readonly kind: 'crash' | 'sign-in' | 'rate-limit';
  /** For the person: it names the agent and the cause. */
  readonly message: string;
}

export interface Ran {
  readonly stdout: string;
  readonly stderr: string;
  readonly exitCode?: number;
  /** Its own words, where it has any, for not exiting 0. */
  readonly error?: string;
}

export interface Place {
  readonly cwd: string;
  /** On top of our own. An undefined value takes a variable away. */
  readonly env?: NodeJS.ProcessEnv;
}

export async function runProgram(
  project: Project,
  command: Command,
  { cwd, env }: Place,
  prompt: string,
  { signal, counted }: Call,
): Promise<Ran> {
  const input = `${OWN_RUN_MARK}\n${prompt}\n`;
  const options = { cwd, env: { ...commandEnv(project), PWD: cwd, ...env }, signal, input };
  const output = { stdout: '', stderr: '' };
  const { exitCode, whyNotStarted } = await runInGroup(command, options, (chunk, stream) => {
    output[stream] += counted(chunk);
  });
  const [stdout, stderr] = [plainOutput(output.stdout), plainOutput(output.stderr)];
  if (exitCode === 0) return { stdout, stderr };
  if (exitCode === undefined) return { stdout, stderr, error: whyNotStarted ?? 'it was ended from outside' };
  return { stdout, stderr, exitCode, error: causeIn(stderr) ?? causeIn(stdout) ?? `it exited with code ${exitCode}` };
}

export async function writeFiles(folder: string, { files = {} }: Invocation): Promise<void> {
  for (const [file, text] of Object.entries(files)) await replaceFile(path.join(folder, file), text);
}

/** `headless` is absent for a person's own command. */
export function failureOf(name: string, words: string, { exitCode }: Ran, headless?: Headless): Failure {
  const { message } = failure(name, words);
  if (RATE_LIMITED.test(words)) return { kind: 'rate-limit', message };
  const isSignedOut = SIGNED_OUT.test(words) || headless?.signedOutExitCodes?.some((code) => code === exitCode);
  if (!isSignedOut) return { kind: 'crash', message };
  if (!headless) return { kind: 'sign-in', message };
  // Its own words stay, for the person who signs in through a key or another provider.
  const advice = `run "${headless.signIn}" in a terminal (it says "${oneLine(words, 200)}")`;
  return { kind: 'sign-in', message: `${name} is not signed in, so ${advice}.` };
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

/** Warnings come before the cause, and a stack or a usage text after it. */
function causeIn(output: string): string | undefined {
  const lines = output.split('\n').filter((line) => line.trim());
  return lines.find((line) => /^\W*\w*error\b/i.test(line)) ?? (lines.slice(-3).join(' ') || undefined);
}
