import { execa } from 'execa';
import type { HookDialect, Moment } from '../agents/formats/hook-dialect';
import { type Project, requireTrust } from '../project/project';

export const HOOK_PATIENCE_MS = 20_000;

export interface HookRun {
  readonly exitCode?: number;
  readonly stdout: string;
  readonly stderr: string;
  readonly timedOut: boolean;
}

/** Runs an installed command as an agent would at its worst: with a bare PATH. */
export async function callHook(
  project: Project,
  dialect: HookDialect,
  moment: Moment,
  payload: object,
  { env = {}, signal }: { env?: NodeJS.ProcessEnv; signal?: AbortSignal } = {},
): Promise<HookRun> {
  requireTrust(project);
  const { posix, windows } = dialect.commands(moment);
  const [shell, args, bare] =
    process.platform === 'win32'
      ? ['powershell.exe', ['-NoProfile', '-NonInteractive', '-Command', windows], {}]
      : ['/bin/sh', ['-c', posix], { PATH: '/usr/bin:/bin' }];
  // An agent names its own project folder. One inherited from the agent that started us would lead elsewhere.
  const inherited = Object.entries({ ...process.env, ...env }).filter(([name]) => !name.endsWith('_PROJECT_DIR'));
  return execa(shell, args, {
    cwd: project.root,
    env: { ...Object.fromEntries(inherited), ...bare },
    extendEnv: false,
    input: JSON.stringify(payload),
    timeout: HOOK_PATIENCE_MS,
    cancelSignal: signal,
    reject: false,
  });
}
