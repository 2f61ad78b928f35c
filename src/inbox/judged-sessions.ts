// Loading and judging every turn is most of the inbox's work, and the result holds until the session goes on.
import path from 'node:path';
import { CacheFile } from '../project/cache-file';
import { pace } from '../project/pace';
import type { Project } from '../project/project';
import type { SessionWithTurns } from '../sessions/session';
import type { Candidate } from './suggestion';

/** Fewer are judged again sooner than the cache is written. */
const WORTH_STORING = 5;

/** By a session's stamp. */
type Judged = Map<string, readonly Candidate[]>;

type Stored = [stamp: string, (Omit<Candidate, 'topic'> & { topic: string[] })[]][];

const inMemory = new WeakMap<Project, Judged>();

/** A first pass over years of turns takes a second, so it lets the editor in between. */
export async function fromSessions(project: Project, sessions: readonly SessionWithTurns[]): Promise<Candidate[]> {
  const known = inMemory.get(project) ?? readCache(project);
  const current: Judged = new Map();
  const found: (readonly Candidate[])[] = [];
  const pause = pace();
  let fresh = 0;
  for (const session of sessions) {
    let candidates = known.get(session.stamp ?? '');
    if (!candidates) {
      candidates = (await import('./from-turns')).fromTurns(session);
      fresh++;
    }
    found.push(candidates);
    if (session.stamp) current.set(session.stamp, candidates);
    await pause();
  }
  inMemory.set(project, current);
  if (fresh >= WORTH_STORING && current.size > 0) writeCache(project, current);
  return found.flat();
}

function cacheOf(project: Project): CacheFile<Stored> {
  // A suggestion's day is a local one.
  const zone = String(new Date().getTimezoneOffset());
  return new CacheFile(project, path.join(project.cloneState, 'inbox', 'judged.cache'), zone);
}

function readCache(project: Project): Judged {
  const stored = cacheOf(project).read() ?? [];
  return new Map(
    stored.map(([stamp, found]) => [stamp, found.map((each) => ({ ...each, topic: new Set(each.topic) }))]),
  );
}

function writeCache(project: Project, judged: Judged): void {
  cacheOf(project).write(
    [...judged].map(([stamp, found]) => [stamp, found.map((each) => ({ ...each, topic: [...each.topic] }))]),
  );
}
