import { RAN_NO_TEST } from '../checks/output/did-not-run';
import type { CheckRun } from '../checks/run-check';
import type { Check } from '../checks/schema';
import type { ScratchCopy } from '../copies/scratch-copy';
import { effectsOf } from '../effects/file-text';
import type { Layers } from '../guards/layers/upward-imports';
import { describeFinding, type Finding, findingsBeyond, identityOf } from '../project/finding';
import { diffOf } from '../project/plan';
import type { Project } from '../project/project';
import { asSentence, counted, listed, oneLine } from '../project/wording';
import { aimsOf } from './aims';
import { CheckInCopy } from './check-in-copy';
import { chooseBreaks } from './choose-breaks';
import type { Attempt, Tried } from './planting';
import type { Break } from './source-file';
import { TRIPWIRE_WORDS } from './wrong-behaviour';

const BREAKS_FOR_EACH_AIM = 3;

export interface Trying {
  readonly project: Project;
  readonly copy: ScratchCopy;
  readonly layers: readonly Layers[];
  readonly signal: AbortSignal;
  readonly onStep: (step: string) => void;
}

type Verdict = Pick<Attempt, 'outcome' | 'detail'> & { readonly isUnreached?: boolean };

export async function tryCheck(id: string, check: Check, trying: Trying): Promise<Tried> {
  const { copy, layers, signal, onStep } = trying;
  const sources = effectsOf(copy.project, [], true);
  const aims = await aimsOf(id, check, sources);
  const lists = await Promise.all(aims.map((aim) => chooseBreaks(aim, { root: copy.root, sources, check, layers })));
  const files = [...new Set(lists.flat().map(({ file }) => file.path))];
  if (files.length === 0) return { untried: 'It covers no code in which a break that suits it could be made.' };

  const runner = new CheckInCopy(copy, id, check, files, signal);
  onStep('untouched');
  const baseline = await runner.untouched();
  const obstacle = obstacleIn(baseline);
  if (obstacle) return obstacle;

  const [breaks, passedOver]: [Attempt[], Attempt[]] = [[], []];
  for (const candidates of lists) {
    const [reached, unreached]: [Attempt[], Attempt[]] = [[], []];
    for (const candidate of candidates) {
      if (reached.length === BREAKS_FOR_EACH_AIM) break;
      onStep(`${candidate.what} in ${candidate.file.path}`);
      const { isUnreached, ...verdict } = await judge(candidate, runner, baseline);
      (isUnreached ? unreached : reached).push(attemptOf(candidate, verdict));
    }
    breaks.push(...(reached.length > 0 ? reached : unreached.slice(0, BREAKS_FOR_EACH_AIM)));
    if (reached.length > 0) passedOver.push(...unreached);
  }

  // A check that fails on every run after its first would seem to catch everything.
  if (breaks.some(({ outcome }) => outcome === 'caught') && !breaks.some(({ outcome }) => outcome === 'missed')) {
    onStep('untouched again');
    const [stray] = newFindings(await runner.untouched(), baseline);
    if (stray) return { untried: `It also fails by itself, with nothing changed: ${shown(stray)}` };
  }
  const places = [...new Set(passedOver.map(({ path, line }) => `${path}:${line}`))];
  const notes = [
    baseline.findings.length > 0 &&
      `It has ${counted(baseline.findings.length, 'finding')} untouched, so only a new one counts as a catch.`,
    !aims[0]?.purpose &&
      'Neither its command nor its name says what it checks, so a break may be none of its business.',
    places.length > 0 && `Not counted, since it does not reach them: ${listed(places)}.`,
  ];
  return { breaks, notes: notes.filter((note) => note !== false) };
}

function obstacleIn({ reason, findings }: CheckRun): Tried | undefined {
  if (reason === RAN_NO_TEST) return { untried: 'It ran no test, so it catches nothing.', cannotFail: true };
  if (reason) return { untried: asSentence(`In a scratch copy, it ${reason}`) };
  const unplaced = findings.find(({ path }) => path === null);
  const hint = 'The copy has no ignored files other than dependencies.';
  return unplaced && { untried: `It fails in an untouched scratch copy: ${shown(unplaced)} ${hint}` };
}

async function judge({ file, broken, tripwire }: Break, runner: CheckInCopy, baseline: CheckRun): Promise<Verdict> {
  const run = await runner.with(file.path, broken);
  if (run.reason) return { outcome: 'unknown', detail: asSentence(`It ${run.reason}`) };
  const found = newFindings(run, baseline);
  const finding = found.find(({ path }) => path === file.path) ?? found[0];
  if (finding) return { outcome: 'caught', detail: shown(finding) };
  if (run.status === 'failed')
    return { outcome: 'unknown', detail: 'It failed as it does untouched, which may hide the break.' };
  if (tripwire === undefined) return { outcome: 'missed', detail: 'It passed.' };

  const tripped = await runner.with(file.path, tripwire);
  if (tripped.status !== 'passed') return { outcome: 'missed', detail: 'It runs this code, and passed.' };
  return tripped.log.includes(TRIPWIRE_WORDS)
    ? { outcome: 'missed', detail: 'It passed. With an error thrown here, it prints the error and still passes.' }
    : { outcome: 'missed', detail: 'It passed, even with an error thrown here.', isUnreached: true };
}

function newFindings({ findings }: CheckRun, baseline: CheckRun): Finding[] {
  return findingsBeyond(baseline.findings.map(identityOf), findings);
}

function attemptOf({ what, file: { path, text }, line, broken }: Break, verdict: Verdict): Attempt {
  return { what, path, line, diff: diffOf({ path, before: text, after: broken }), ...verdict };
}

function shown(finding: Finding): string {
  return asSentence(oneLine(describeFinding(finding), 240));
}
