// A person's way past a guard or check, for one session. The consent guard keeps it from the agent.
import * as z from 'zod/mini';
import { CONSENT_GUARD } from '../guards/consent-guard';
import { type HistoryEvent, recordEvents } from '../history/history';
import { MisslogError } from '../project/errors';
import { describeFinding, type Finding } from '../project/finding';
import { type Project, requireTrust } from '../project/project';
import { StoredFormat } from '../project/stored';
import { type Session, sessionFile } from '../turns/session-files';

const stored = new StoredFormat(1, z.object({ items: z.array(z.string()) }));

export type Catch = Extract<HistoryEvent, { type: 'caught' }> & Session;

export function allowedIn(project: Project, by: Session): string[] {
  return stored.read(sessionFile(project.cloneState, by, 'allowed'))?.items ?? [];
}

export function canBeAllowed(event: HistoryEvent): event is Catch {
  return event.type === 'caught' && event.agent !== undefined && event.item !== CONSENT_GUARD;
}

export function latestCatch(events: readonly HistoryEvent[], item?: string, session?: string): Catch {
  const found = events
    .filter(canBeAllowed)
    .findLast((event) => (item ?? event.item) === event.item && (session ?? event.session) === event.session);
  if (found) return found;
  if (item === CONSENT_GUARD) throw new MisslogError(`${CONSENT_GUARD} cannot be lifted. Make that change yourself.`);
  throw new MisslogError(
    `${item ? `"${item}" has caught nothing` : 'Nothing has been caught'} in ${session ? `session ${session}` : 'any session'}.`,
  );
}

/** The catch behind a finding. One that was in doubt, or that only the editor saw, was never recorded. */
export function catchOf(events: readonly HistoryEvent[], finding: Finding, by: Session): Catch {
  const recorded = events
    .filter(canBeAllowed)
    .findLast(({ item, session }) => item === finding.source && session === by.session);
  return (
    recorded ?? {
      type: 'caught',
      at: new Date().toISOString(),
      item: finding.source,
      detail: describeFinding(finding),
      ...by,
    }
  );
}

/** A catch that was wrong is allowed too, and no longer counts as a hit. */
export async function allow(project: Project, caught: Catch, wasWrong: boolean): Promise<void> {
  requireTrust(project);
  const { item, agent, session, detail, at } = caught;
  const items = [...new Set([...allowedIn(project, caught), item])];
  await stored.write(sessionFile(project.cloneState, caught, 'allowed'), { items });
  recordEvents(project, [{ type: 'allowed', item, agent, session, detail, caughtAt: at, wrong: wasWrong }]);
}
