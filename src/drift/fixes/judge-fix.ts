import { parsePatch } from 'diff';
import { commandLines, matchingFiles, takesFiles } from '../../checks/file-list';
import { runCheck } from '../../checks/run-check';
import type { Check } from '../../checks/schema';
import { commandEnv } from '../../checks/user-path';
import type { Config } from '../../config/read-config';
import type { ScratchCopy } from '../../copies/scratch-copy';
import { changesSince, judgeChanges } from '../../gate/judge-change';
import { guardSchema } from '../../guards/schema';
import { describeFinding } from '../../project/finding';
import { oneLine } from '../../project/wording';
import type { DriftFinding, Measure } from '../measure';
import { LOCK_FILE } from '../measures/duplicates';
import { measuresOf } from '../measures/measures';
import { keyOf, type Taken, takeMeasure } from '../take-measure';

const ALWAYS = ['keep-tests', 'keep-checks'].map((kind) => [kind, guardSchema.parse({ kind })] as const);

/** Ways to make a finding vanish without mending anything. */
const MEASURING_FILE = /^\.misslog\/|(?:^|\/)(?:\.gitignore|\.?(?:knip|jscpd|stryker)\.[\w.]*)$/;
const SILENCING_LINE =
  /^\+.*(?:jscpd:ignore|Stryker disable|@(?:public|beta|alias|lintignore)\b|"(?:knip|jscpd)"\s*:\s*\{)/;

/** A check that is only for the schedule is a measure, and may fail for as long as it has findings. */
export function gatingChecks(config: Config): [string, Check][] {
  return [...config.checks].filter(([, { on }]) => on.join() !== 'schedule');
}

/** By the person's config, and never by the one in the copy, which the agent can edit. */
export function measuresIn(copy: ScratchCopy, config: Config): Measure[] {
  const moved = <Entry extends { run?: string }>(entries: ReadonlyMap<string, Entry>) =>
    new Map([...entries].map(([id, entry]) => [id, { ...entry, run: entry.run && copy.redirect(entry.run) }]));
  return measuresOf({ ...config, checks: moved(config.checks), drift: moved(config.drift) }).map((measure) => ({
    ...measure,
    env: copy.env,
  }));
}

export async function whyChecksFail(
  copy: ScratchCopy,
  config: Config,
  changed: readonly string[],
  signal: AbortSignal,
): Promise<string | undefined> {
  const [broken] = config.broken.checks;
  if (broken !== undefined) return `the check "${broken}" has an error in the config`;
  for (const [id, check] of gatingChecks(config)) {
    // As in an agent's turn, old findings in other files are not held against a fix.
    const files = takesFiles(check) ? matchingFiles(check, changed) : [];
    if (commandLines(copy.root, check, files).length === 0) continue;
    const { status, reason, findings } = await runCheck(
      copy.project,
      id,
      { ...check, run: copy.redirect(check.run) },
      files,
      signal,
      { ...commandEnv(copy.project), ...copy.env },
    );
    signal.throwIfAborted();
    const [first] = findings;
    if (status !== 'passed')
      return `the check "${id}" ${reason ?? (first ? `fails (${oneLine(describeFinding(first), 200)})` : 'fails')}`;
  }
  return undefined;
}

/** What can be told without running anything. */
export async function whyUnfit(
  copy: ScratchCopy,
  config: Config,
  finding: DriftFinding,
  maxLines: number,
): Promise<string | undefined> {
  const changes = await copy.changes();
  if (changes.length === 0) return 'the agent changed nothing';
  const setting = changes.find(({ path }) => MEASURING_FILE.test(path));
  if (setting) return `it changes ${setting.path}, which decides what is measured`;

  const diff = await copy.diff();
  if (/^GIT binary patch$/m.test(diff)) return 'it changes a file that is not text';
  // Neither a lock file nor the deletion of the unused file is anything to read.
  const toRead = parsePatch(diff).filter(({ oldFileName = '', newFileName = '' }) => {
    const isUnused = finding.source === 'dead-code' && finding.line === null && oldFileName === `a/${finding.path}`;
    return !LOCK_FILE.test(newFileName) && !(isUnused && newFileName === '/dev/null');
  });
  const lines = toRead.flatMap(({ hunks }) => hunks.flatMap((hunk) => hunk.lines.filter((line) => /^[-+]/.test(line))));
  if (lines.length > maxLines) return `it changes ${lines.length} lines, and the limit is ${maxLines}`;
  if (lines.some((line) => SILENCING_LINE.test(line))) return 'it only hides the finding from the tool';

  const guards = [...[...config.guards].filter(([, { kind }]) => kind !== 'command'), ...ALWAYS];
  const { rulings, unchecked } = await judgeChanges(copy.project, guards, await changesSince(copy.project, copy));
  const [ruling] = rulings;
  return ruling ? `the guard "${ruling.source}" found: ${describeFinding(ruling)}` : unchecked[0];
}

export async function whyNotFixed(
  copy: ScratchCopy,
  config: Config,
  { finding, before }: { readonly finding: DriftFinding; readonly before: Taken },
  signal: AbortSignal,
): Promise<string | undefined> {
  const measure = measuresIn(copy, config).find(({ id }) => id === before.id);
  const after = measure && (await takeMeasure(copy.project, measure, signal));
  if (!after || after.value === null || before.value === null)
    return `it could not be measured again: ${after?.reason}`;
  const count = ({ findings }: Taken) => findings.filter((each) => keyOf(each) === keyOf(finding)).length;
  if (count(after) >= count(before)) return 'the finding is still there';
  return after.findings.length < before.findings.length ? undefined : 'another finding has taken its place';
}
