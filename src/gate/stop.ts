import { HOOK_TIMEOUTS } from '../agents/formats/hook-dialect';
import { matchingFiles } from '../checks/file-list';
import { identityOf, recordCheck } from '../checks/record-check';
import { changedFiles, fingerprintOf, readTree } from '../project/tree';
import { listed } from '../project/wording';
import { type Gate, OUR_VOICE, type Verdict } from './gate';
import { readTurn, writeTurn } from './session-state';
import { stopReply } from './stop-reply';

const MAX_BLOCKS = 3;
/** Ours comes before the agent's, which would end the hook without a word. */
const DEADLINE_MS = (HOOK_TIMEOUTS.stop - 20) * 1000;

export async function atStop(gate: Gate): Promise<Verdict> {
  const { project, rules, by } = gate;
  const waiting = rules.waiting.filter(({ section, id }) => section === 'checks' && !rules.checks.has(id));
  const unchecked = waiting.map(({ id }) => `the check "${id}" waits for you to run "misslog accept"`);
  const stopChecks = [...rules.checks].filter(([, check]) => check.on.includes('stop'));
  if (stopChecks.length === 0) return { unchecked };

  const turn = readTurn(gate);
  const tree = await readTree(project);
  // Without a prompt hook before this, all that is uncommitted may be the turn's work.
  const changed = await changedFiles(project, turn.baseline ?? { head: tree.head, dirty: {} }, tree);
  const occasion = { signal: AbortSignal.timeout(DEADLINE_MS), tree: fingerprintOf(tree), by };
  const runs = await Promise.all(
    stopChecks.map(async ([id, check]) => {
      const files = matchingFiles(check, changed);
      if (files.length === 0) return [];
      const run = await recordCheck(project, id, check, { ...occasion, files });
      if (!run || run.status === 'unfinished') unchecked.push(`the check "${id}" ${run?.reason ?? 'ran out of time'}`);
      return run?.findings ?? [];
    }),
  );

  const known = new Set(turn.known.map((entry) => entry.join('\n')));
  const findings = runs.flat().filter((finding) => !known.has(`${finding.source}\n${identityOf(finding)}`));
  const failing = listed([...new Set(runs.flat().map((finding) => finding.source))]);
  if (findings.length === 0) {
    return {
      unchecked: failing
        ? [...unchecked, `${failing} failed before this turn too, so the agent was let go`]
        : unchecked,
    };
  }
  if (turn.blocks >= MAX_BLOCKS) {
    return {
      unchecked,
      toPerson: `${OUR_VOICE} let the agent stop after ${MAX_BLOCKS} tries. Still failing: ${failing}.`,
    };
  }
  await writeTurn(gate, { ...turn, blocks: turn.blocks + 1 });
  return { unchecked, block: stopReply(project, findings, turn.blocks + 1 === MAX_BLOCKS) };
}
