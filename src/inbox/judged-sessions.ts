// Loading and judging every turn is most of the inbox's work, and the result holds until the session goes on.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { version } from '../../package.json';
import { parseJson } from '../project/json';
import { orNothing } from '../project/or-nothing';
import type { Project } from '../project/project';
import type { SessionWithTurns } from '../sessions/session';
import type { Candidate } from './suggestion';

const SLICE_MS = 20;
/** Fewer are judged again sooner than the cache is written. */
const WORTH_STORING = 5;

/** By a session's stamp. */
type Judged = Map<string, readonly Candidate[]>;

interface Cached {
  readonly key: string;
  readonly sessions: [string, (Omit<Candidate, 'topic'> & { topic: string[] })[]][];
}

const inMemory = new WeakMap<Project, Judged>();

const fileOf = (project: Project) => path.join(project.cloneState, 'inbox', 'judged.cache');
/** A suggestion's day is a local one. */
const cacheKey = () => `${version} ${new Date().getTimezoneOffset()}`;

/** A first pass over years of turns takes a second, so it lets the editor in between. */
export async function fromSessions(project: Project, sessions: readonly SessionWithTurns[]): Promise<Candidate[]> {
  const known = inMemory.get(project) ?? readCache(project);
  const current: Judged = new Map();
  const found: (readonly Candidate[])[] = [];
  let [pausedAt, fresh] = [performance.now(), 0];
  for (const session of sessions) {
    let candidates = known.get(session.stamp ?? '');
    if (!candidates) {
      candidates = (await import('./from-turns')).fromTurns(session);
      fresh++;
    }
    found.push(candidates);
    if (session.stamp) current.set(session.stamp, candidates);
    if (performance.now() - pausedAt < SLICE_MS) continue;
    await setImmediate();
    pausedAt = performance.now();
  }
  inMemory.set(project, current);
  if (fresh >= WORTH_STORING && current.size > 0 && project.trusted) writeCache(project, current);
  return found.flat();
}

// A cache that cannot be read or written only costs time.
function readCache(project: Project): Judged {
  const sessions = orNothing(() => {
    const cached = parseJson(readFileSync(fileOf(project), 'utf8')) as Cached;
    return (cached.key === cacheKey() ? cached.sessions : []).map(
      ([stamp, candidates]) => [stamp, candidates.map((each) => ({ ...each, topic: new Set(each.topic) }))] as const,
    );
  });
  return new Map(sessions);
}

function writeCache(project: Project, judged: Judged): void {
  const sessions: Cached['sessions'] = [...judged].map(([stamp, candidates]) => [
    stamp,
    candidates.map((each) => ({ ...each, topic: [...each.topic] })),
  ]);
  orNothing(() => {
    mkdirSync(path.dirname(fileOf(project)), { recursive: true });
    writeFileSync(fileOf(project), JSON.stringify({ key: cacheKey(), sessions }), { mode: 0o600 });
  });
}
