import { readConfig } from '../config/read-config';
import type { Project } from '../project/project';
import { hasContent, type Summary, totalUsage } from './digest';
import type { Progress } from './digest-all';
import { rootsOf } from './find-transcripts';
import type { Session, SessionTurn, SessionWithTurns } from './session';
import { SessionIndex } from './session-index';

/** An agent that crashed or was closed leaves no last word. */
const GIVEN_UP_AFTER_MS = { working: 15 * 60_000, waiting: 12 * 3_600_000, done: 0 };

/** The worktrees share one index, so one that says no speaks for all. */
export function mayReadSessions(project: Project): boolean {
  return rootsOf(project).every((root) => readConfig({ ...project, root }).sessions);
}

/** Brought up to date, or empty where reading sessions is switched off. */
export async function openIndex(project: Project, progress?: Progress): Promise<SessionIndex> {
  const index = new SessionIndex(project);
  if (mayReadSessions(project)) await index.update(progress);
  return index;
}

/** A digest that `use` finds damaged is made anew from its transcript, and `use` runs again. */
export async function usingSessions<Result>(
  index: SessionIndex,
  use: (sessions: SessionWithTurns[]) => Result | Promise<Result>,
): Promise<Result> {
  const result = await use(withTurns(index));
  return index.damaged.size > 0 && (await index.update()) ? use(withTurns(index)) : result;
}

/** The latest first. */
export function sessionsOf(index: SessionIndex): Session[] {
  return partsBySession(index).map(sessionOf);
}

export function withTurns(index: SessionIndex): SessionWithTurns[] {
  return partsBySession(index).map((parts) => {
    const [session, own] = [sessionOf(parts), parts.filter(isMain)];
    let turns: SessionTurn[] | undefined;
    return {
      ...session,
      get turns() {
        return (turns ??= own.flatMap((part) => index.turnsOf(part)));
      },
      get stamp() {
        if (own.some(({ file }) => index.damaged.has(file))) return undefined;
        return [session.agent, session.id, session.state, ...own.map(({ stamp }) => stamp)].join(' ');
      },
    };
  });
}

/** A session's own transcripts in order, without those of its subagents. */
export function transcriptsOf(index: SessionIndex, agent: string, id: string): Summary[] {
  return (
    partsBySession(index)
      .find(([first]) => first.agent === agent && first.id === id)
      ?.filter(isMain) ?? []
  );
}

/** A session's transcripts: its own in order, and then those of its subagents. */
export type Parts = [Summary, ...Summary[]];

const isMain = ({ isSubagent }: Summary) => !isSubagent;

export function partsBySession(index: SessionIndex): Parts[] {
  const sessions = new Map<string, Parts>();
  for (const summary of index.summaries.sort(
    (a, b) => Number(isMain(b)) - Number(isMain(a)) || a.startedAt - b.startedAt,
  )) {
    const key = `${summary.agent} ${summary.id}`;
    // A subagent alone is no session: its parent is Misslog's own run, or has yet to be read.
    if (sessions.has(key)) sessions.get(key)?.push(summary);
    else if (isMain(summary)) sessions.set(key, [summary]);
  }
  const lastAt = (parts: Parts) => Math.max(...parts.map((part) => part.lastAt));
  return [...sessions.values()].filter((parts) => parts.some(hasContent)).sort((a, b) => lastAt(b) - lastAt(a));
}

export function sessionOf(parts: Parts): Session {
  const [{ id, agent, cwd, startedAt }] = parts;
  const { state, model } = parts.findLast(isMain) ?? parts[0];
  const lastAt = Math.max(...parts.map((part) => part.lastAt));
  const sum = (key: 'prompts' | 'toolCalls') => parts.reduce((total, part) => total + part[key], 0);
  return {
    id,
    agent,
    cwd,
    title: parts.find(({ title }) => title)?.title ?? 'Untitled',
    model,
    startedAt,
    lastAt,
    state: Date.now() - lastAt < GIVEN_UP_AFTER_MS[state] ? state : 'done',
    prompts: sum('prompts'),
    toolCalls: sum('toolCalls'),
    usage: totalUsage(parts.map(({ usage }) => usage)),
    files: [...new Set(parts.flatMap(({ files }) => files))],
  };
}

/** When a session that stays silent will count as done. Infinity for one that is. */
export function givenUpAt({ state, lastAt }: Pick<Session, 'state' | 'lastAt'>): number {
  return state === 'done' ? Infinity : lastAt + GIVEN_UP_AFTER_MS[state];
}
