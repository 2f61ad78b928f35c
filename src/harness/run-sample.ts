import { agentById } from '../agents/agents';
import { launchedBy } from '../agents/formats/hook-dialect';
import { probePayload } from '../agents/formats/probe';
import { samplePayload } from '../agents/formats/sample-payload';
import { userPath } from '../checks/user-path';
import { MisslogError } from '../project/errors';
import { parseJson } from '../project/json';
import { type Project, requireTrust } from '../project/project';
import { runShell } from '../project/run-shell';
import type { TrackedItem } from './track-record';

const TIMEOUT_MS = 60_000;

/** Runs a hook's command because a person asked, and reports in Markdown what went in and what came out. */
export async function runSample(
  project: Project,
  { id, command, applies, agents, rootVariables = [], lastRun }: TrackedItem,
): Promise<string> {
  requireTrust(project);
  const agent = agentById(agents[0]);
  if (!command || !agent)
    throw new MisslogError(
      command ? 'No agent loads this hook, so there is no payload to send it.' : 'This hook runs no command.',
    );
  // A real payload would count as one of our own hooks' runs.
  const payload = launchedBy(command)
    ? probePayload('This is a sample refusal.')
    : (parseJson(lastRun?.input ?? '') ?? samplePayload(agent, applies.replace(/\W.*/s, ''), project.root));
  const input = JSON.stringify(payload, null, 2);
  const env = {
    PATH: userPath(project),
    ELECTRON_RUN_AS_NODE: undefined,
    ...Object.fromEntries(rootVariables.map((name) => [name, project.root])),
  };
  const started = performance.now();
  const { exitCode, output } = await runShell(command, {
    cwd: project.root,
    env,
    input,
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  const block = (text: string) => (text.trim() || '(nothing)').replace(/^/gm, '    ');
  const ending = exitCode === undefined ? 'It was stopped' : `It exited ${exitCode}`;
  const verdict = `${ending} after ${Math.round(performance.now() - started)} ms${exitCode === 2 ? ', which most agents take for a refusal' : ''}.`;
  return [
    '# Sample run',
    block(id),
    verdict,
    '## Command',
    block(command),
    `## Input, as from ${agent.name}`,
    block(input),
    '## Reply',
    block(output),
  ].join('\n\n');
}
