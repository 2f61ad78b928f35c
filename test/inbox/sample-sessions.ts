import { HistoryReader } from '../../src/history/history-reader';
import { readInbox } from '../../src/inbox/inbox';
import type { Suggestion, SuggestionGroup } from '../../src/inbox/suggestion';
import { readMissLog } from '../../src/misses/read-log';
import type { SessionTurn, SessionWithTurns } from '../../src/sessions/session';
import { LOG } from '../misses/sample-log';
import type { Scratch } from '../support/scratch';

/** Noon of a day in January 2027, in the local zone. */
export const onDay = (day: number) => new Date(2027, 0, day, 12).getTime();

export function turn(prompt: string, details: Partial<SessionTurn> = {}): SessionTurn {
  return { at: onDay(4), prompt, reply: 'Done.', calls: [], writes: [], rejections: [], ...details };
}

export function session(id: string, turns: SessionTurn[], details: Partial<SessionWithTurns> = {}): SessionWithTurns {
  const times = { startedAt: turns[0]?.at ?? 0, lastAt: turns.at(-1)?.at ?? 0 };
  const counts = { prompts: turns.length, toolCalls: 0, usage: {}, files: [] };
  return { id, agent: 'kiro', cwd: '', title: id, state: 'done', ...times, ...counts, turns, ...details };
}

/** A task, and what the person then said. */
export function saying(id: string, words: string, day = 4, agent = 'kiro'): SessionWithTurns {
  return session(id, [turn('Tidy the booking page', { at: onDay(day) }), turn(words, { at: onDay(day) })], { agent });
}

export async function inboxOf({ project }: Scratch, ...sessions: SessionWithTurns[]): Promise<SuggestionGroup[]> {
  const events = await new HistoryReader(project).read();
  return readInbox({ project, logPath: LOG, sessions, events, misses: readMissLog(project, LOG).misses });
}

export async function suggestionsOf(scratch: Scratch, ...sessions: SessionWithTurns[]): Promise<Suggestion[]> {
  return (await inboxOf(scratch, ...sessions)).flatMap(({ suggestions }) => suggestions);
}
