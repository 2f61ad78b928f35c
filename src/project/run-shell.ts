import { spawnSync } from 'node:child_process';
import { stripVTControlCharacters } from 'node:util';

/** Errors come first in a compiler's output and last in a test runner's, so both ends are kept. */
const KEPT_AT_EACH_END = 2 ** 20;

export interface ShellRun {
  /** Undefined where the command did not start, or was ended. */
  readonly exitCode: number | undefined;
  readonly output: string;
}

interface Options {
  readonly cwd: string;
  readonly env: NodeJS.ProcessEnv;
  readonly signal: AbortSignal;
  readonly input?: string;
}

/** Runs a command line in its own process group, and leaves nothing of that group behind. */
export async function runShell(command: string, { cwd, env, signal, input = '' }: Options): Promise<ShellRun> {
  const { execa } = await import('execa');
  if (signal.aborted) return { exitCode: undefined, output: '' };
  const detached = process.platform !== 'win32';
  const child = execa(command, {
    shell: true,
    cwd,
    env,
    detached,
    input,
    all: true,
    buffer: false,
    reject: false,
  });
  let [head, tail, cut] = ['', '', false];
  child.all.setEncoding('utf8').on('data', (chunk: string) => {
    if (head.length < KEPT_AT_EACH_END) head += chunk;
    else tail += chunk;
    if (tail.length > 2 * KEPT_AT_EACH_END) [tail, cut] = [tail.slice(-KEPT_AT_EACH_END), true];
  });
  const end = () => endGroup(child.pid);
  signal.addEventListener('abort', end);
  process.once('exit', end);
  child.once('exit', () => {
    end();
    // A daemon that left the group may hold the pipes open for ever.
    setTimeout(() => [child.stdout, child.stderr].map((stream) => stream.destroy()), 1000).unref();
  });
  const result = await child;
  signal.removeEventListener('abort', end);
  process.off('exit', end);
  const output = child.pid === undefined ? (result.originalMessage ?? '') : head + (cut ? '\n[…]\n' : '') + tail;
  return { exitCode: result.exitCode, output: stripVTControlCharacters(output).replaceAll('\r\n', '\n') };
}

function endGroup(pid: number | undefined): void {
  if (pid === undefined) return;
  if (process.platform === 'win32') {
    spawnSync('taskkill', ['/pid', String(pid), '/T', '/F']);
    return;
  }
  try {
    process.kill(-pid, 'SIGKILL');
  } catch {
    // The group has ended by itself.
  }
}
