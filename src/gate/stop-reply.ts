import { logFile } from '../checks/results';
import { describeFinding, type Finding } from '../project/finding';
import { displayPath } from '../project/paths';
import type { Project } from '../project/project';
import { counted, listed, oneLine } from '../project/wording';
import { OUR_VOICE } from './gate';

/** A long reply crowds the task out of the agent's context. */
const MAX_LINES = 20;

export function stopReply(project: Project, findings: readonly Finding[], isLastTry: boolean): string {
  const checks = [...new Set(findings.map((finding) => finding.source))];
  const shownChecks = checks.slice(0, 6);
  const room = Math.floor((MAX_LINES - 2) / shownChecks.length) - 1;
  const blocks = shownChecks.flatMap((id) => {
    const own = findings.filter((finding) => finding.source === id);
    const more = own.length > room ? `${own.length - room} more in the log. ` : '';
    return [
      ...own.slice(0, room).map((finding) => `${id}: ${describeFinding(finding)}`),
      `  ${more}Fix: ${oneLine(own[0]?.fix ?? '')} Log: ${displayPath(project.root, logFile(project, id))}`,
    ];
  });
  const closing = isLastTry
    ? 'This is the last try. Fix what you can, then tell the user exactly what still fails.'
    : 'Fix these and run the checks again. If your change did not cause a failure, say so and leave it.';
  return [`${OUR_VOICE}: ${counted(findings.length, 'failure')} in ${listed(checks)}.`, ...blocks, closing].join('\n');
}
