// What no run may do to get its checks green, and then the config's own guards.
import { inForce } from '../../config/in-force';
import { parseConfig } from '../../config/read-config';
import type { Effects, FileChange } from '../../effects/effects';
import { effectsOf } from '../../effects/file-text';
import { isRunnerConfig } from '../../guards/keep-tests/config/config-paths';
import { isTestCode } from '../../guards/keep-tests/test-paths';
import { type Guards, rule, type Ruling } from '../../guards/rulings';
import { CONFIG_PATH, type Project } from '../../project/project';
import { asSentence } from '../../project/wording';
import { languageOf } from '../../syntax/parse';
import { KitConfig } from '../definitions/kit-config';
import type { LoopCheck } from '../definitions/loop-schema';
import type { RunRecord } from '../runs/run';
import { ownCheckJudge } from './own-checks';

const KEEP_TESTS: Guards = [
  [
    'keep-tests',
    {
      kind: 'keep-tests',
      mode: 'block',
      fix: 'Put the test back as it was, and fix the code. If the test is wrong, say so.',
    },
  ],
];
const KEEP_CHECKS: Guards = [['keep-checks', { kind: 'keep-checks', mode: 'block' }]];
const KEEP_LOOP = 'keep-loop';

export interface Judged {
  readonly changes: readonly FileChange[];
  readonly checks: readonly LoopCheck[];
  /** Whether a test may go with the code that it covers. Not where the aim is to make it pass. */
  readonly mayDropFeatures: boolean;
  readonly isIgnored?: (file: string) => boolean;
  /** The config's guards do not hold other changes against the agent. */
  readonly isAgents?: (file: string) => boolean;
}

/** Gives what blocks, and notes the rest. `project` is where the changes are, which may be a scratch copy. */
export async function judgeRun(
  project: Project,
  run: RunRecord,
  judged: Judged,
  note: (text: string) => void,
): Promise<Ruling[]> {
  const { changes, mayDropFeatures, isIgnored, isAgents = () => true } = judged;
  const effects = effectsOf(project, changes, true);
  const isCode = (file: string) =>
    ![undefined, 'rust'].includes(languageOf(file)) && !isTestCode(file) && !isRunnerConfig(file);
  const ofTests = mayDropFeatures
    ? effects
    : { ...effects, changes: changes.filter(({ path: file }) => !isCode(file)) };
  const configured = run.guards.filter(([, { kind }]) => kind !== 'keep-tests' && kind !== 'keep-checks');
  const [tests, checks, own] = [
    await rule(KEEP_TESTS, ofTests, isIgnored),
    await rule(KEEP_CHECKS, effects, isIgnored),
    await rule(configured, effects, isIgnored),
  ];
  const ofAgent = own.rulings.filter(({ path: file }) => file === null || isAgents(file));
  const rulings = [...tests.rulings, ...checks.rulings, ...judgeOwnFiles(project, run, effects, judged), ...ofAgent];
  for (const line of [tests, checks, own].flatMap(({ unchecked }) => unchecked))
    note(asSentence(`Not judged: ${line}`));
  for (const { mode, source, path, message } of rulings)
    if (mode === 'warn') note(`${source} warns of ${path}: ${message}`);
  return rulings.filter(({ mode }) => mode === 'block');
}

function judgeOwnFiles(project: Project, { flow }: RunRecord, effects: Effects, judged: Judged): Ruling[] {
  const weakeningOf = ownCheckJudge(judged.checks, effects, judged.mayDropFeatures);
  const fixed = [flow.path, new KitConfig(project).path];
  const messagesOf = (change: FileChange): string[] => {
    const { path: file, kind, before, after } = change;
    if (file === CONFIG_PATH)
      return weakenings(kind === 'create' ? null : (before() ?? ''), kind === 'delete' ? null : (after() ?? ''));
    if (fixed.includes(file)) return ['It defines this run, and was changed.'];
    return [weakeningOf(change) ?? []].flat();
  };
  const fix = 'Put it back as it was, and fix the code. If it is wrong, say so.';
  return effects.changes.flatMap((change) =>
    messagesOf(change).map(
      (message) => ({ source: KEEP_LOOP, path: change.path, line: null, message, fix, mode: 'block' }) as const,
    ),
  );
}

function weakenings(before: string | null, after: string | null): string[] {
  const [old, next] = [parseConfig(before), parseConfig(after)];
  if (next.problems.filter(({ severity }) => severity === 'error').length > old.problems.length)
    return ['The config was broken.'];
  return inForce(next, old)
    .waiting.filter(({ section, id }) => old[section].has(id))
    .map(({ summary }) => summary);
}
