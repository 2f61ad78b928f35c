import { effectsOf } from '../effects/file-text';
import { firstOfEach, rule, type Ruling, sourcesOf } from '../guards/rulings';
import { type Finding, identityOf } from '../project/finding';
import { requireRepository } from '../project/project';
import { fingerprintOf } from '../project/tree';
import { counted, listed } from '../project/wording';
import { languageOf } from '../syntax/parse';
import { takeBaseline } from '../turns/baseline';
import { readTurn, type Turn, writeTurn } from '../turns/turn';
import { readTurnChanges, type TurnChanges } from '../turns/turn-changes';
import { allowCommand } from './allow-command';
import { allowedIn } from './allowances';
import { type Gate, OUR_VOICE, type Verdict } from './gate';
import { runStopChecks, STOP_DEADLINE_MS, type StopCheck } from './stop-checks';
import { stopReply, stopWarning } from './stop-reply';
import { noteUnresolved } from './unresolved';

const MAX_BLOCKS = 3;

/** What becomes of a finding: it sends the agent back, or the person hears of it, or it is only counted. */
type Weight = 'block' | 'warn' | 'doubt' | 'known' | 'observe';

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
  const { failures, judged, having } = weigh(turn, soFar, runs, rulings);
  unchecked.push(...noticesOf(gate, runs, soFar, sourcesOf(having('known'))));

  const [blocking, warnings] = [having('block'), having('warn')];
  const blocks = blocking.length > 0 && turn.blocks < MAX_BLOCKS;
  const flaky = runs.filter((run) => run.flaky).map(({ id }) => id);
  const block = blocks
    ? await stopReply(project, blocking, {
        isLastTry: turn.blocks + 1 === MAX_BLOCKS,
        flaky,
        checks: sourcesOf(failures),
      })
    : undefined;
  // What the pre-tool hook warned about, or an earlier stop found, was counted then.
  const isNews = ({ source, path }: Finding) =>
    !soFar.activity.caught.some(
      (event) =>
        event.item === source && event.path === path && !(event.mode === 'block' && event.moment === 'pre-tool'),
    );
  const lastStop = {
    tree: fingerprintOf(soFar.tree),
    opening: block?.split('\n')[0],
    reported: [...blocking, ...warnings].map(identityOf),
    warning: stopWarning('warns of what your last turn changed.', warnings) ?? turn.lastStop?.warning,
  };
  const next: Turn = { ...turn, state: blocks ? 'blocked' : 'ended', blocks: turn.blocks + Number(blocks), lastStop };
  await writeTurn(project, by, next);
  const standing = judged.filter((ruling) => ruling.mode !== 'observe');
  await noteUnresolved(project, by, next, standing);

  const failing = sourcesOf(blocking);
  const toPerson = [
    blocks &&
      `${OUR_VOICE} sent the agent back over ${listed(failing)}. To let it go, run: ${allowCommand(failing, by)}`,
    !blocks && stopWarning(`let the agent stop after ${MAX_BLOCKS} tries. Still failing:`, blocking),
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

function weigh(
  turn: Turn,
  { authorOf, brought, activity }: TurnChanges,
  runs: readonly StopCheck[],
  rulings: readonly Ruling[],
) {
  const known = [...turn.known];
  const isKnown = (finding: Finding) => {
    const index = known.indexOf(identityOf(finding));
    return index >= 0 && known.splice(index, 1).length > 0;
  };
  const weights = new Map<Finding, Weight>();
  const judged = rulings.filter(({ path }) => authorOf(path ?? '') !== 'other');
  for (const ruling of judged) {
    const file = ruling.path ?? '';
    const isSure = turn.startedAt > 0 ? authorOf(file) === 'agent' : activity.wasWrittenByAgent(file);
    const weight = isKnown(ruling) ? 'known' : isSure ? (ruling.mode as Weight) : 'doubt';
    weights.set(ruling, ruling.mode === 'observe' ? 'observe' : weight);
  }
  for (const { check, files, findings } of runs) {
    const own = new Set(files.filter((file) => authorOf(file) === 'agent'));
    const isOthers = (file: string | null) =>
      file !== null && !own.has(file) && (brought.has(file) || activity.wasWrittenByOthers(file));
    for (const finding of findings) {
      const weight = isKnown(finding) ? 'known' : own.size === 0 || isOthers(finding.path) ? 'doubt' : 'block';
      weights.set(finding, check.mustPass && own.size > 0 ? 'block' : weight);
    }
  }
  const having = (wanted: Weight) => [...weights].filter(([, weight]) => weight === wanted).map(([finding]) => finding);
  return { judged, failures: runs.flatMap(({ findings }) => findings), having };
}

function noticesOf(
  { rules }: Gate,
  runs: readonly StopCheck[],
  { changes, activity }: TurnChanges,
  known: readonly string[],
): string[] {
  const waiting = rules.waiting.filter(({ section, id }) => section === 'checks' && !rules.checks.has(id));
  const ignoredRefusals = activity.caught.filter(
    ({ mode, moment, path }) =>
      mode === 'block' &&
      moment === 'pre-tool' &&
      changes.some((change) => change.path === path) &&
      !activity.wasWrittenByAgent(path ?? ''),
  );
  const unread =
    rules.guards.length > 0
      ? changes.filter(({ before, after }) => before() === undefined && after() !== undefined)
      : [];
  return [
    ...waiting.map(({ id }) => `the check "${id}" waits for you to run "misslog accept"`),
    ...runs.flatMap(({ id, reason }) => (reason ? [`the check "${id}" ${reason}`] : [])),
    ...known.map((id) => `"${id}" has failures from before this turn, which do not hold the agent back`),
    ...ignoredRefusals.map(({ path }) => `${path} has changed although a call to change it was refused`),
    ...(unread.some(({ path }) => languageOf(path))
      ? [`it could not inspect ${counted(unread.length, 'changed file')}, whose earlier text is unknown`]
      : []),
  ];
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
