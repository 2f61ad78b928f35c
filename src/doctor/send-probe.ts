import type { HookDialect } from '../agents/formats/hook-dialect';
import { answerProbe, probePayload } from '../agents/formats/probe';
import type { Project } from '../project/project';
import { oneLine } from '../project/wording';
import { callHook, HOOK_PATIENCE_MS } from '../setup/call-hook';

/** Beyond ASCII, to show that the text survives both ways. */
const PAYLOAD = probePayload('Misslog doctor: é 確認');

export async function sendProbe(project: Project, dialect: HookDialect): Promise<{ failure?: string }> {
  const { exitCode, stdout, stderr, timedOut } = await callHook(project, dialect, 'pre-tool', PAYLOAD);
  const expected = answerProbe(dialect, PAYLOAD) ?? {};
  const isAnswered = stdout === (expected.stdout ?? '') && stderr.includes(expected.stderr ?? '');
  if (isAnswered && exitCode === (expected.refusesByExitCode ? 2 : 0)) return {};
  if (timedOut) return { failure: `it gave no answer in ${HOOK_PATIENCE_MS / 1000} seconds` };
  const cause = /^\w*Error\b.*/m.exec(stderr)?.[0] ?? (stderr || stdout);
  return { failure: cause ? oneLine(cause, 200) : `it exited ${exitCode} and said nothing, as it does without a Node` };
}
