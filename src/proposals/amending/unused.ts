// What the sessions can tell of a skill or of scoped steering that none of them used.
import { statSync } from 'node:fs';
import type { Item } from '../../harness/item';
import { usesFinder } from '../../harness/uses';
import { askGit, splitNames } from '../../project/git';
import { orNothing } from '../../project/or-nothing';
import { absolutePath } from '../../project/paths';
import { rememberedFor } from '../../project/remembered';
import { withTurns } from '../../sessions/read-sessions';
import type { SessionWithTurns } from '../../sessions/session';
import type { Situation } from '../situation';
import { pastOf } from './past-changes';
import { isTeams } from './sign';

/** With fewer, an item that no session needed is too young to judge. */
export const ENOUGH_SESSIONS = 10;

/**
 * The sessions that would have shown an item's use, of which none did. They start at its last change, so that a
 * mended one is judged afresh. There are none for an item that has been used, or whose use is not recorded.
 */
export const silentSessions = rememberedFor(async (situation: Situation) => {
  const { project, index } = situation;
  const [usesOf, sessions] = [await usesFinder(project.root, index.summaries), withTurns(index)];
  const commitsOf = await pastOf(situation);
  const edited = new Set(splitNames(await askGit(project, ['diff', '--name-only', '-z', 'HEAD'])));
  return (item: Item): SessionWithTurns[] => {
    const { uses, isRecorded, silentAgents } = usesOf(item);
    if (uses.length > 0 || !isRecorded || !isTeams(situation, item)) return [];
    const committed = edited.has(item.path) ? undefined : commitsOf(item.path)[0]?.at;
    const since = committed ?? orNothing(() => statSync(absolutePath(project.root, item.path)).mtimeMs) ?? Infinity;
    return sessions.filter(
      ({ agent, startedAt }) => startedAt >= since && item.agents.includes(agent) && !silentAgents.includes(agent),
    );
  };
});
