import { HistoryReader } from '../history/history-reader';
import type { Project } from '../project/project';
import type { Progress } from '../sessions/digest-all';
import { mayReadSessions } from '../sessions/read-sessions';
import { SessionIndex } from '../sessions/session-index';
import { type Overview, readOverview } from './overview';

/** For a server. Each call looks at the disk again, and reads only what the history and the sessions have gained. */
export function overviewReader(project: Project): (progress: Progress) => Promise<Overview> {
  const [history, index] = [new HistoryReader(project), new SessionIndex(project)];
  let updating: Promise<unknown> = Promise.resolve();
  return (progress) => {
    // In turns, since two updates would each digest the same transcripts.
    const updated = updating.then(async () => {
      if (!mayReadSessions(project)) return new SessionIndex(project);
      await index.update(progress);
      return index;
    });
    updating = updated.catch(() => undefined);
    return readOverview(project, undefined, history, updated);
  };
}
