import path from 'node:path';
import { knownFailures } from '../checks/known-failures';
import { fingerprintOf } from '../project/tree';
import { copyDirtyFiles, forgetOldCopies, takeBaseline } from '../turns/baseline';
import { DAY_MS, filesInFolder, removeOlderThan } from '../turns/session-files';
import { readTurn, type Turn, writeTurn } from '../turns/turn';
import { type Gate, type Verdict } from './gate';
import { readUnresolved } from './unresolved';

const KEPT_DAYS = 30;

export async function atSessionStart(gate: Gate): Promise<Verdict> {
  const { project, by, call } = gate;
  // Some agents fire this after the first prompt, and a resumed session may be in mid-turn.
  if (call.isSubagent === true || readTurn(project, by)) return {};
  await startTurn(gate, 'ready');
  for (const state of new Set([project.worktreeState, project.cloneState])) {
    removeOlderThan(KEPT_DAYS, filesInFolder(path.join(state, 'turns')));
  }
  forgetOldCopies(
    project,
    readUnresolved(project).map(({ turn }) => turn.baseline),
  );
  return {};
}

export async function atPrompt(gate: Gate): Promise<Verdict> {
  const { project, by, call } = gate;
  const previous = readTurn(project, by);
  // Some agents replay our stop reply as a prompt, with other text around it.
  const opening = previous?.state === 'blocked' ? previous.lastStop?.opening : undefined;
  if (call.isSubagent === true || (opening && call.prompt?.includes(opening))) return {};
  await startTurn(gate, 'open', previous);
  const unchecked = call.prompt ? [] : ['it could not inspect a prompt, as the agent did not pass it on'];
  return { toAgent: previous?.lastStop?.warning, unchecked };
}

async function startTurn({ project, by, rules }: Gate, state: Turn['state'], previous?: Turn): Promise<void> {
  if (!project.gitDir) return;
  const start = await takeBaseline(project);
  // Of several calls that come at once, the first may have run by now, and its baseline is the true one.
  if (state === 'ready' && readTurn(project, by)) return;
  if (previous && hasUnjudgedWork(previous, fingerprintOf(start.baseline))) {
    const known = [...previous.known, { failures: previous.lastStop?.reported ?? [], changedSince: [] }];
    await writeTurn(project, by, {
      ...previous,
      state,
      known,
      blocks: 0,
      resumedAt: start.startedAt,
      lastStop: undefined,
    });
    return;
  }
  copyDirtyFiles(project, start.baseline);
  await writeTurn(project, by, {
    ...start,
    state,
    hearsCalls: previous?.hearsCalls,
    blocks: 0,
    known: await knownFailures(project, rules.checks, start.baseline),
  });
}

/** No stop hook follows an interruption, nor Kiro's continued turn. That work is judged with the next request's. */
function hasUnjudgedWork({ state, startedAt, baseline, lastStop }: Turn, tree: string): boolean {
  const isUnfinished = (state === 'open' || state === 'blocked') && Date.now() - startedAt < DAY_MS;
  return isUnfinished && tree !== (lastStop?.tree ?? fingerprintOf(baseline));
}
