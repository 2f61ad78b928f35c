import { logFile } from '../checks/results';
import { sourcesOf } from '../guards/rulings';
import { describeFinding, type Finding } from '../project/finding';
import { displayPath } from '../project/paths';
import type { Project } from '../project/project';
import { replaceFile } from '../project/replace-file';
import { readText } from '../project/text-file';
import { counted, listed, oneLine, withoutControls } from '../project/wording';
import { type Session, sessionFile } from '../turns/session-files';
import { OUR_VOICE } from './gate';

/** A long reply crowds the task out of the agent's context. */
const MAX_LINES = 20;
const SHOWN_WARNINGS = 5;

interface Circumstances {
  readonly by: Session;
  readonly isLastTry: boolean;
  /** The checks that failed, whose output goes into the log. */
  readonly checks: readonly string[];
  readonly flaky: readonly string[];
}

export async function stopReply(
  project: Project,
  findings: readonly Finding[],
  { by, isLastTry, checks, flaky }: Circumstances,
): Promise<string> {
  const log = sessionFile(project.worktreeState, by, 'stop', 'log');
  const outputs = checks.map((id) => readText(logFile(project, id)) ?? '');
  await replaceFile(log, withoutControls([...findings.map(lineOf), '', ...outputs].join('\n')), { fsync: false });

  const groups = sourcesOf(findings).map((id) => findings.filter(({ source }) => source === id));
  const counts = groups.map(
    ([first, ...rest]) =>
      `${rest.length + 1} in ${first?.source}${flaky.includes(first?.source ?? '') ? ' (flaky)' : ''}`,
  );
  const shown = someOfEach(findings, MAX_LINES - 4);
  const more = findings.length > shown.length ? `${findings.length - shown.length} more. ` : '';
  return [
    `${OUR_VOICE}: ${counted(findings.length, 'failure')}: ${oneLine(listed(counts), 300)}.`,
    ...shown.map(lineOf),
    `${more}Full log: ${displayPath(project.root, log)}`,
    'If a person made one of these changes, or your work did not cause a failure, report it and do not revert it.',
    isLastTry
      ? 'This is the last try. Fix what you can, then tell the user exactly what still fails.'
      : 'Fix these, then run the checks again.',
  ].join('\n');
}

export function stopWarning(opening: string, findings: readonly Finding[]): string | undefined {
  if (findings.length === 0) return undefined;
  const more = findings.length > SHOWN_WARNINGS ? [`And ${findings.length - SHOWN_WARNINGS} more.`] : [];
  return [`${OUR_VOICE} ${opening}`, ...findings.slice(0, SHOWN_WARNINGS).map(lineOf), ...more].join('\n');
}

/** Each check and guard gets its turn, so that one long list does not hide the others. */
export function someOfEach(findings: readonly Finding[], room: number): Finding[] {
  const groups = sourcesOf(findings).map((id) => findings.filter(({ source }) => source === id));
  const shown = Array.from({ length: room }, (_, rank) => groups.flatMap((group) => group[rank] ?? []))
    .flat()
    .slice(0, room);
  return findings.filter((finding) => shown.includes(finding));
}

export function lineOf(finding: Finding): string {
  return `${oneLine(`${finding.source}: ${describeFinding(finding)}`, 400)} → ${oneLine(finding.fix, 300)}`;
}
