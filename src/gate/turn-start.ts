import { identityOf } from '../checks/record-check';
import { readResult } from '../checks/results';
import { fingerprintOf, readTree } from '../project/tree';
import { type Gate, OUR_VOICE, type Verdict } from './gate';
import { forgetOldSessions, readTurn, writeTurn } from './session-state';

export async function atSessionStart(gate: Gate): Promise<Verdict> {
  // Some agents fire this after the first prompt, and a resumed session may be in mid-turn.
  if (readTurn(gate).baseline) return {};
  await startTurn(gate);
  forgetOldSessions(gate);
  return {};
}

export async function atPrompt(gate: Gate): Promise<Verdict> {
  // An agent that replays our stop reply as a prompt must not get a fresh count of blocks from it.
  if (!gate.call.prompt?.startsWith(`${OUR_VOICE}: `)) await startTurn(gate);
  return {};
}

async function startTurn(gate: Gate): Promise<void> {
  const { project, rules } = gate;
  const stopChecks = [...rules.checks].filter(([, check]) => check.on.includes('stop'));
  const baseline = stopChecks.length > 0 ? await readTree(project) : undefined;
  // Only a result from this very tree proves that a failure was there before the turn.
  const known = stopChecks.flatMap(([id]) => {
    const result = readResult(project, id);
    const findings = baseline && result?.tree === fingerprintOf(baseline) ? result.findings : [];
    return findings.map((finding): [string, string] => [id, identityOf(finding)]);
  });
  await writeTurn(gate, { baseline, known, blocks: 0 });
}
