import { agentById } from '../agents/agents';
import { dayOf } from '../project/dates';
import { MisslogError } from '../project/errors';
import { counted, oneLine } from '../project/wording';
import { describeCost } from '../sessions/cost';
import { forgetSessions } from '../sessions/forget';
import { mayReadSessions, openIndex, sessionsOf } from '../sessions/read-sessions';
import type { Session } from '../sessions/session';
import { command } from './command';
import { columns } from './lines';

export const sessionsCommand = command({
  usage: 'sessions [id]',
  summary: "list the agents' sessions in this repository, or print one",
  example: 'misslog sessions --json',

  async run({ project, args: [id], signal, host }) {
    const index = await openIndex(project, { signal, dist: host.dist });
    const sessions = sessionsOf(index);
    if (id !== undefined) {
      const chosen = sessionWithId(sessions, id);
      const { text } = await (await import('../sessions/document')).sessionDocument(index, chosen.agent, chosen.id);
      return { json: { sessions: [jsonOf(chosen)], text }, lines: [text] };
    }
    const rows = sessions.map((session) => [
      session.id.slice(0, 13),
      dayOf(new Date(session.lastAt)),
      agentById(session.agent)?.name ?? session.agent,
      session.state,
      counted(session.prompts, 'prompt'),
      describeCost(session.usage) ?? 'cost not recorded',
      oneLine(session.title, 60),
    ]);
    return {
      json: { sessions: sessions.map(jsonOf) },
      lines:
        rows.length > 0
          ? columns(rows)
          : [mayReadSessions(project) ? 'No sessions were found here.' : 'The config switches reading sessions off.'],
    };
  },
});

export const forgetCommand = command({
  usage: 'forget',
  summary: 'delete all that was indexed from sessions',
  example: 'misslog forget',

  run({ project }) {
    forgetSessions(project);
    const advice = 'Set "sessions": false in the config to keep transcripts from being read again.';
    return { json: { forgotten: true }, lines: [`The session index is deleted. ${advice}`] };
  },
});

/** By its id, or by a start of it that no other has. */
export function sessionWithId(sessions: readonly Session[], id: string): Session {
  const [session, another] = sessions.filter((each) => each.id.startsWith(id));
  const chosen = sessions.find((each) => each.id === id) ?? (another ? undefined : session);
  if (chosen) return chosen;
  throw new MisslogError(
    `${another ? 'Several sessions have an id that starts' : 'No session here has an id that starts'} with "${id}".`,
  );
}

function jsonOf({ startedAt, lastAt, ...session }: Session): object {
  return { ...session, startedAt: new Date(startedAt).toISOString(), lastAt: new Date(lastAt).toISOString() };
}
