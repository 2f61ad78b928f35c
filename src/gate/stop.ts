import { effectsOf } from '../effects/file-text';
import { firstOfEach, rule, type Ruling, sourcesOf } from '../guards/rulings';
import { messageOf } from '../project/errors';
import { type Finding, identityOf } from '../project/finding';
import { type Project, requireRepository } from '../project/project';
import { changedFiles, fingerprintOf, readTree, stampOf } from '../project/tree';
import { listed, withoutControls } from '../project/wording';
import { takeBaseline } from '../turns/baseline';
import { readTurn, type Turn, writeTurn } from '../turns/turn';
import { readTurnChanges, type TurnChanges } from '../turns/turn-changes';
import { allowCommand } from './allow-command';
import { allowedIn } from './allowances';
import { type Gate, OUR_VOICE, type Verdict } from './gate';
import { runStopChecks, STOP_DEADLINE_MS, type StopCheck } from './stop-checks';
import { stopNotices } from './stop-notices';
import { stopReply, stopWarning } from './stop-reply';
import { noteUnresolved } from './unresolved';
import { weigh } from './weigh';

export const MAX_BLOCKS = 3;

export async function atStop(gate: Gate, deadline = AbortSignal.timeout(STOP_DEADLINE_MS)): Promise<Verdict> {
  const { project, rules, by, call } = gate;
  if (call.isSubagent === true || call.isInterrupted === true) return {};
  requireRepository(project, 'Judging a turn');
  const prompted = readTurn(project, by);
  const turn = prompted ?? (await sinceLastCommit(gate));
  const allowed = allowedIn(project, by);
  const isOn = ([id]: readonly [string, unknown]) => !gate.isPaused && !allowed.includes(id);
  const checks = [...rules.checks].filter(isOn).filter(([, check]) => check.on.includes('stop'));

  const soFar = await readTurnChanges(project, by, turn);
  const [runs, { rulings, unchecked }] = await Promise.all([
    runStopChecks(project, checks, turn, soFar, deadline),
    rule(rules.guards.filter(isOn), effectsOf(project, soFar.changes, true), soFar.isIgnored),
  ]);
  const having = weigh(turn, soFar, runs, rulings);
  const failures = runs.flatMap(({ findings }) => findings);
  const judged = rulings.filter(({ path }) => soFar.authorOf(path ?? '') !== 'other');
  unchecked.push(...stopNotices(rules, runs, soFar, sourcesOf(having('known'))));

  const [blocking, warnings] = [having('block'), having('warn')];
  const standing = judged.filter((ruling) => ruling.mode !== 'observe');
  let [block, gaveUp]: [string | undefined, string] = [undefined, `after ${MAX_BLOCKS} tries`];
  try {
    block = await noteStop(gate, turn, soFar, { runs, blocking, warnings, standing });
  } catch (error) {
    // Blocks that cannot be counted would never end.
    gaveUp = 'as it cannot count its tries';
    unchecked.push(`it could not note a stop: ${messageOf(error)}`);
  }
  // What the pre-tool hook warned about, or an earlier stop found, was counted then.
  const isNews = ({ source, path }: Finding) =>
    !soFar.activity.caught.some(
      (event) =>
        event.item === source && event.path === path && !(event.mode === 'block' && event.moment === 'pre-tool'),
    );
  const failing = sourcesOf(blocking);
  const toPerson = [
    block &&
      `${OUR_VOICE} sent the agent back over ${listed(failing)}. To let it go, run: ${allowCommand(failing, by)}`,
    !block && stopWarning(`let the agent stop ${gaveUp}. Still failing:`, blocking),
    stopWarning('warns of what this turn changed.', warnings),
    stopWarning('cannot tell whether the agent caused this.', having('doubt')),
  ];
  const byAgent = judged.filter((ruling) => soFar.authorOf(ruling.path ?? '') === 'agent');
  const failed = blocking
    .filter((finding) => failures.includes(finding))
    .map((finding) => ({ ...finding, mode: 'block' as const }));
  const caught = firstOfEach([...byAgent, ...failed].filter(isNews));
  return { block, toPerson: toPerson.filter(Boolean).join('\n') || undefined, unchecked, caught };
}

interface Found {
  readonly runs: readonly StopCheck[];
  readonly blocking: readonly Finding[];
  readonly warnings: readonly Finding[];
  /** The guards' findings that a person has yet to see fixed. */
  readonly standing: readonly Ruling[];
}

/** Notes what this stop saw, and gives the reply if the agent is sent back. */
async function noteStop(
  { project, by }: Gate,
  turn: Turn,
  soFar: TurnChanges,
  { runs, blocking, warnings, standing }: Found,
): Promise<string | undefined> {
  const blocks = blocking.length > 0 && turn.blocks < MAX_BLOCKS;
  const block = blocks
    ? await stopReply(project, blocking, {
        by,
        isLastTry: turn.blocks + 1 === MAX_BLOCKS,
        flaky: runs.filter((run) => run.flaky).map(({ id }) => id),
        checks: runs.filter(({ findings }) => findings.length > 0).map(({ id }) => id),
      })
    : undefined;
  const next: Turn = {
    ...turn,
    state: blocks ? 'blocked' : 'ended',
    blocks: turn.blocks + Number(blocks),
    lastStop: {
      tree: fingerprintOf(soFar.tree),
      opening: block && withoutControls(block).split('\n')[0],
      reported: [...blocking, ...warnings].map(identityOf),
      warning: stopWarning('warns of what your last turn changed.', warnings) ?? turn.lastStop?.warning,
    },
    hearsCalls: soFar.activity.hearsCalls,
    byChecks: { ...turn.byChecks, ...(blocks && runs.length > 0 && (await writtenByChecks(project, soFar))) },
  };
  await writeTurn(project, by, next);
  await noteUnresolved(project, by, next, standing);
  return block;
}

/** What the checks themselves wrote, which the next stop must not take for the agent's work. */
async function writtenByChecks(project: Project, { tree, changes }: TurnChanges): Promise<Record<string, string>> {
  const agents = new Set(changes.map(({ path }) => path));
  const written = (await changedFiles(project, tree, await readTree(project))).filter((file) => !agents.has(file));
  return Object.fromEntries(written.map((file) => [file, stampOf(project, file)]));
}

/** Without a prompt hook before this, all that is uncommitted may be the turn's work, or the person's. */
async function sinceLastCommit({ project }: Gate): Promise<Turn> {
  const start = await takeBaseline(project);
  const historyOffset = Math.max(start.historyOffset - 2 ** 20, 0);
  return {
    ...start,
    baseline: { ...start.baseline, dirty: {} },
    startedAt: 0,
    historyOffset,
    state: 'open',
    known: [],
    blocks: 0,
  };
}
