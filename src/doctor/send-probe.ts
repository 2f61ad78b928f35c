import { execa } from 'execa';
import type { HookDialect } from '../agents/formats/hook-dialect';
import { answerProbe, probePayload } from '../agents/formats/probe';
import { type Project, requireTrust } from '../project/project';
import { oneLine } from '../project/wording';

const TIMEOUT_MS = 20_000;

/** Beyond ASCII, to show that the text survives both ways. */
const PAYLOAD = probePayload('Misslog doctor: é 確認');

/** Runs the installed pre-tool command as an agent would at its worst: with a bare PATH. */
export async function sendProbe(project: Project, dialect: HookDialect): Promise<{ failure?: string }> {
  requireTrust(project);
  const { posix, windows } = dialect.commands('pre-tool');
  const [shell, args, env] =
    process.platform === 'win32'
      ? ['powershell.exe', ['-NoProfile', '-NonInteractive', '-Command', windows], {}]
      : ['/bin/sh', ['-c', posix], { PATH: '/usr/bin:/bin' }];
  const { exitCode, stdout, stderr, timedOut } = await execa(shell, args, {
    cwd: project.root,
    // An agent names its own project folder. One inherited from the agent that started us would lead elsewhere.
    env: { ...withoutProjectFolders(), ...env },
    extendEnv: false,
    input: JSON.stringify(PAYLOAD),
    timeout: TIMEOUT_MS,
    reject: false,
  });
  const expected = answerProbe(dialect, PAYLOAD) ?? {};
  const isAnswered = stdout === (expected.stdout ?? '') && stderr.includes(expected.stderr ?? '');
  if (isAnswered && exitCode === (expected.refusesByExitCode ? 2 : 0)) return {};
  if (timedOut) return { failure: `it gave no answer in ${TIMEOUT_MS / 1000} seconds` };
  const cause = /^\w*Error\b.*/m.exec(stderr)?.[0] ?? (stderr || stdout);
  return { failure: cause ? oneLine(cause, 200) : `it exited ${exitCode} and said nothing, as it does without a Node` };
}

function withoutProjectFolders(): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.endsWith('_PROJECT_DIR')));
}
