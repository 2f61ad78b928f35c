// What the guards hold against the working tree between turns.
import { kindOf } from '../guards/guards';
import type { Ruling } from '../guards/rulings';
import { type Finding, identityOf } from '../project/finding';
import type { Project } from '../project/project';
import type { Session } from '../turns/session-files';
import { changesSince, judgeChanges } from './judge-change';
import { isContinuing, readUnresolved, reviewUnresolved } from './unresolved';

/** `by` is set on what an agent's turn left behind. */
export type Standing = Ruling & { readonly by?: Session };

/** What turns left unresolved, and broken conventions in uncommitted files. Each place is named once. */
export async function standingFindings(
  project: Project,
  guards: Parameters<typeof reviewUnresolved>[1],
): Promise<Standing[]> {
  const conventions = guards.filter(([, guard]) => kindOf(guard).isConvention);
  const unresolved = await reviewUnresolved(project, guards);
  const uncommitted =
    conventions.length > 0
      ? (await judgeChanges(project, conventions, await changesSince(project, 'HEAD'))).rulings
      : [];
  const placeOf = (finding: Finding) => `${identityOf(finding)}\n${finding.line}`;
  return [...new Map([...uncommitted, ...unresolved].map((finding) => [placeOf(finding), finding])).values()];
}

/** An agent was sent back to work, and may never say that it has finished. */
export function awaitsStop(project: Project): boolean {
  return readUnresolved(project).some((record) => isContinuing(project, record));
}
