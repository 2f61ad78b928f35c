// The hook runs in a scratch copy, whose history is its own. So nothing counts as a hit, and no live session notices.
import { rmSync } from 'node:fs';
import path from 'node:path';
import type { Agent } from '../agents/formats/agent';
import { type HookDialect, LAUNCHER_PATH, type Moment, POWERSHELL_LAUNCHER_PATH } from '../agents/formats/hook-dialect';
import { filesWithOurHooks, trustOf } from '../agents/formats/installed';
import { COMMON_EVENTS } from '../agents/formats/replies';
import { samplePayload } from '../agents/formats/sample-payload';
import { readAccepted, writeAccepted } from '../config/accepted';
import { describePause, readPause } from '../config/pause';
import type { CopiedFile } from '../copies/scratch-copy';
import type { Guard } from '../guards/schema';
import { HistoryReader } from '../history/history-reader';
import { entryAt } from '../project/file-kind';
import { diffOf } from '../project/plan';
import { CONFIG_PATH, type Project } from '../project/project';
import { readBytes } from '../project/text-file';
import { asSentence, listed } from '../project/wording';
import { callHook } from '../setup/call-hook';
import type { Attempt, Tried } from './planting';
import type { Trying } from './try-check';
import { type Violation, violationOf } from './violations';

type Verdict = Pick<Attempt, 'outcome' | 'detail'>;

/** Git ignores these after a set-up for one clone, and a copy would lack them. */
export function hookFiles({ root }: Project): CopiedFile[] {
  return [CONFIG_PATH, LAUNCHER_PATH, POWERSHELL_LAUNCHER_PATH].flatMap((file) => {
    const content = readBytes(path.join(root, file));
    return content ? { path: file, content } : [];
  });
}

export async function tryGuard(id: string, guard: Guard, agents: readonly Agent[], trying: Trying): Promise<Tried> {
  const { project, copy, onStep } = trying;
  if (agents.length === 0) return { untried: 'No agent is set up to run it. Run "misslog init".', cannotFail: true };
  const violation = await violationOf(copy.project, guard);
  if (!violation) return { untried: 'No sample violation could be made from its definition.' };

  const { what, script, files: [file] = [] } = violation;
  const diff = file ? diffOf({ path: file.path, before: file.before ?? null, after: file.after ?? null }) : '';
  const isInvented = file !== undefined && !entryAt(path.join(project.root, file.path));
  const notes = isInvented ? [`The project has no ${file.path}: the sample makes it up.`] : [];
  const [breaks, unsure]: [Attempt[], string[]] = [[], []];
  for (const agent of agents) {
    onStep(agent.name);
    const verdict = await verdictOf(id, guard, violation, agent, trying);
    breaks.push({
      what,
      path: file?.path ?? null,
      line: null,
      diff,
      command: file ? undefined : script,
      agent: agent.id,
      ...verdict,
    });
    if (verdict.outcome === 'caught' && trustOf(agent, project).state === 'unknown') unsure.push(agent.name);
  }
  if (unsure.length > 0)
    notes.push(`Misslog cannot see whether this folder is trusted in ${listed(unsure)}. "misslog doctor" says more.`);
  return { breaks, notes };
}

async function verdictOf(
  id: string,
  guard: Guard,
  violation: Violation,
  agent: Agent,
  trying: Trying,
): Promise<Verdict> {
  const { project, copy } = trying;
  const missed = (detail: string): Verdict => ({ outcome: 'missed', detail });
  const { hooks } = agent;
  if (!hooks || filesWithOurHooks(project.root, hooks).length === 0)
    return missed('Our hooks are not installed for it. Run "misslog doctor".');
  const [trust, paused] = [trustOf(agent, project), readPause(project)];
  if (trust.state === 'no') return missed(`It skips our hooks: ${trust.reason}. ${trust.mend ?? ''}`.trim());
  if (paused) return missed(`Guards are ${describePause(paused)}.`);

  const { moment, run } = await actOutThrough(agent, hooks, guard, violation, trying);
  if (run.timedOut) return { outcome: 'unknown', detail: 'The hook gave no answer in time.' };
  const events = await new HistoryReader(copy.project).read();
  const ran = events.filter((event) => event.type === 'ran').findLast((event) => event.moment === moment);
  const hit = events.filter((event) => event.type === 'caught').find(({ item }) => item === id);
  if (!ran) return missed('The hook did not reach Misslog. Run "misslog doctor".');
  if (!hit && guard.mode === 'off') return missed('Its mode is "off".');
  if (!hit) return missed(asSentence(`The hook let it pass${ran.unchecked ? `, and ${ran.unchecked}` : ''}`));
  if (hit.mode !== 'block')
    return {
      outcome: 'caught',
      detail: `${hit.mode === 'warn' ? 'Warned' : 'Only counted'}, and let pass: ${hit.detail}`,
    };

  const exitCode = hooks.reply(moment, { block: id }).refusesByExitCode ? 2 : 0;
  if (run.exitCode !== exitCode || run.stdout + run.stderr === '')
    return missed('Its refusal did not reach the agent.');
  return { outcome: 'caught', detail: `${moment === 'stop' ? 'Sent back at stop' : 'Refused'}: ${hit.detail}` };
}

/** Plays a session's part up to the moment at which the guard acts. */
async function actOutThrough(agent: Agent, hooks: HookDialect, guard: Guard, violation: Violation, trying: Trying) {
  const { copy, signal } = trying;
  await setStage(violation, trying);
  const call = async (moment: Moment) => {
    const payload = samplePayload(agent, COMMON_EVENTS[moment], copy.root, violation.script);
    const run = await callHook(copy.project, hooks, moment, payload, { env: copy.env, signal });
    signal.throwIfAborted();
    return { moment, run };
  };
  // Until the turn ends, the other half of a change may still come.
  if (guard.kind !== 'together') return call('pre-tool');
  await call('prompt');
  await call('pre-tool');
  for (const { path, after = '' } of violation.files ?? []) copy.write({ path, content: after });
  return call('stop');
}

async function setStage({ files = [], branch }: Violation, { project, copy }: Trying): Promise<void> {
  await copy.reset();
  rmSync(copy.project.cloneState, { recursive: true, force: true });
  // Without the checks, which would otherwise run at stop.
  await writeAccepted(copy.project, { ...readAccepted(project), checks: new Map() });
  if (branch) await copy.git(['checkout', '--quiet', '-B', branch]);
  const missing = files.filter((file) => file.before !== undefined && !entryAt(path.join(copy.root, file.path)));
  if (missing.length === 0) return;
  for (const { path, before = '' } of missing) copy.write({ path, content: before });
  await copy.git(['add', '--all', '--force']);
  await copy.git(['commit', '--quiet', '--message', 'Add what the sample needs']);
}
