import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { stripVTControlCharacters } from 'node:util';
import { atExit } from './at-exit';
import { endDescendants, endGroup } from './end-processes';
import { messageOf } from './errors';
import { endWithUs } from './reaper';

/** Errors come first in a compiler's output and last in a test runner's, so both ends are kept. */
const KEPT_AT_EACH_END = 2 ** 20;

export interface ShellRun {
  /** Undefined where the command did not start, or was ended. */
  readonly exitCode: number | undefined;
  readonly output: string;
}

/** A line for the shell, or a program with its arguments. */
export type Command = string | readonly [string, ...string[]];

interface Options {
  readonly cwd: string;
  readonly env: NodeJS.ProcessEnv;
  readonly signal: AbortSignal;
  readonly input?: string;
}

/** Runs a command line, with both of its streams in one text. */
export async function runShell(command: Command, options: Options): Promise<ShellRun> {
  let [head, tail, cut] = ['', '', false];
  const { exitCode, whyNotStarted } = await runInGroup(command, options, (chunk) => {
    if (head.length < KEPT_AT_EACH_END) head += chunk;
    else tail += chunk;
    if (tail.length > 2 * KEPT_AT_EACH_END) [tail, cut] = [tail.slice(-KEPT_AT_EACH_END), true];
  });
  const output = whyNotStarted ?? head + (cut ? '\n[…]\n' : '') + tail;
  return { exitCode, output: plainOutput(output) };
}

export function plainOutput(output: string): string {
  // No tool colours with U+009B, but a generated test input may hold it.
  return output.split('\u009B').map(stripVTControlCharacters).join('\u009B').replaceAll('\r\n', '\n');
}

/** Runs a command in its own process group, and leaves nothing of that group behind. */
export async function runInGroup(
  command: Command,
  { cwd, env, signal, input = '' }: Options,
  onOutput: (chunk: string, stream: 'stdout' | 'stderr') => void,
): Promise<{ exitCode?: number; whyNotStarted?: string }> {
  const shell = typeof command === 'string';
  const [program, ...args] = shell ? [command] : command;
  const isWindows = process.platform === 'win32';
  // Only Windows needs execa, to start a .cmd file. It costs more than a small command does.
  const execa = isWindows && !shell ? (await import('execa')).execa : undefined;
  if (signal.aborted) return {};
  let child: ChildProcessWithoutNullStreams;
  try {
    child = execa
      ? (execa(program, args, { cwd, env, buffer: false, reject: false }) as unknown as typeof child)
      : spawn(program, args, { shell, cwd, env: { ...process.env, ...env }, detached: !isWindows, windowsHide: true });
  } catch (error) {
    return { whyNotStarted: messageOf(error) };
  }
  const failure = new Promise<string>((resolve) => child.on('error', (error) => resolve(error.message)));
  if (child.pid === undefined) return { whyNotStarted: `${await failure}, in ${cwd}` };
  // It may end without reading.
  child.stdin.on('error', () => undefined).end(input);
  for (const stream of ['stdout', 'stderr'] as const) {
    child[stream].setEncoding('utf8').on('data', (chunk: string) => onOutput(chunk, stream));
  }
  const forget = endWithUs(child.pid);
  let isRunning = true;
  const end = () => {
    if (child.pid !== undefined) (isRunning ? endDescendants : endGroup)(child.pid);
  };
  signal.addEventListener('abort', end);
  const release = atExit(end);
  child.once('exit', () => {
    isRunning = false;
    end();
    forget();
    // A daemon that left the group may hold the pipes open for ever.
    setTimeout(() => [child.stdout, child.stderr].map((stream) => stream.destroy()), 1000).unref();
  });
  const exitCode = await new Promise<number | undefined>((resolve) =>
    child.once('close', (code) => resolve(code ?? undefined)),
  );
  signal.removeEventListener('abort', end);
  release();
  return { exitCode };
}
