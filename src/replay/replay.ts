import { existsSync } from 'node:fs';
import type { Guards } from '../guards/rulings';
import type { Project } from '../project/project';
import { remembered } from '../project/remembered';
import { type Parts, partsBySession } from '../sessions/read-sessions';
import type { SessionIndex } from '../sessions/session-index';
import { type Commit, effectsOfCommit, recentCommits } from './commits';
import { judgePast } from './judge-past';
import { Past } from './past';
import { replaySession, stampOf } from './replay-session';
import { type GuardReplay, ignoredAmong, reportOf, type SessionReplay, sessionReportsOf } from './report';
import { dropOldResults, keyOf, nameOf, Results } from './results';

export type { GuardReplay, PastCatch } from './report';

export interface ReplayOptions {
  readonly signal?: AbortSignal;
  /** Counts the calls and commits that no earlier replay has judged. */
  readonly onProgress?: (done: number, total: number) => void;
}

/** What each guard would have caught, in the order of `guards`. What was judged before it is cancelled stays judged. */
export async function replay(
  project: Project,
  index: SessionIndex,
  guards: Guards,
  options: ReplayOptions = {},
): Promise<GuardReplay[]> {
  return replayAll(project, index, guards, options, true, reportOf);
}

/** The same for each session by itself, without the commits. */
export async function replayBySession(
  project: Project,
  index: SessionIndex,
  guards: Guards,
  options: ReplayOptions = {},
): Promise<SessionReplay[][]> {
  const isGone = remembered((file) => !existsSync(file));
  return replayAll(project, index, guards, options, false, (results, sessions, _commits, isIgnored) =>
    sessionReportsOf(results, sessions, isIgnored, isGone),
  );
}

async function replayAll<Report>(
  project: Project,
  index: SessionIndex,
  guards: Guards,
  { signal, onProgress }: ReplayOptions,
  withCommits: boolean,
  report: (...found: Parameters<typeof reportOf>) => Report,
): Promise<Report[]> {
  const past = new Past(project, index, signal);
  const byKey = new Map<string, Results>();
  const asked: Results[] = [];
  for (const [, guard] of guards) {
    await past.pause();
    const results = byKey.get(keyOf(guard)) ?? new Results(project, guard);
    byKey.set(keyOf(guard), results);
    asked.push(results);
  }
  const [all, sessions] = [[...byKey.values()], partsBySession(index)];
  const commits = withCommits && all.some(readsCommits) ? await recentCommits(project) : [];
  const jobs = [
    ...sessions.flatMap((parts) => sessionJob(past, parts, all)),
    ...commits.flatMap((commit) => commitJob(past, commit, all)),
  ];
  const total = jobs.reduce((sum, { size }) => sum + size, 0);
  try {
    let done = 0;
    for (const { size, run } of jobs) {
      onProgress?.(done, total);
      await past.pause();
      await run();
      done += size;
    }
    if (total > 0) onProgress?.(total, total);
  } finally {
    past.objects.close();
    await Promise.all(all.map((results) => results.save(withCommits ? commits.map(({ id }) => id) : undefined)));
    dropOldResults(project);
  }
  const isIgnored = await ignoredAmong(project, all);
  const reports: Report[] = [];
  for (const results of asked) {
    await past.pause();
    reports.push(report(results, sessions, readsCommits(results) ? commits : [], isIgnored));
  }
  return reports;
}

interface Job {
  readonly size: number;
  readonly run: () => Promise<void>;
}

const readsCommits = ({ guard }: Results) => guard.kind !== 'command';

function sessionJob(past: Past, parts: Parts, all: readonly Results[]): Job[] {
  const [name, stamp] = [nameOf(parts), stampOf(parts)];
  const due = all.filter(({ sessions }) => sessions.get(name)?.stamp !== stamp);
  const run = async () => {
    const found = await replaySession(
      past,
      parts,
      due.map(({ guard, sessions }) => ({ guard, earlier: sessions.get(name) })),
    );
    due.forEach((results, position) => {
      if (found[position]) results.sessions.set(name, found[position]);
      results.hasNews = true;
    });
  };
  return due.length > 0 ? [{ size: parts.reduce((sum, { toolCalls }) => sum + toolCalls, 0), run }] : [];
}

function commitJob(past: Past, commit: Commit, all: readonly Results[]): Job[] {
  const due = all.filter((results) => readsCommits(results) && !results.commits.has(commit.id));
  const run = async () => {
    for (const results of due) {
      const verdict = await judgePast(past, results.guard, () => effectsOfCommit(past, commit));
      results.commits.set(commit.id, verdict === 'unseen' ? [] : [...verdict]);
      results.hasNews = true;
    }
  };
  return due.length > 0 ? [{ size: 1, run }] : [];
}
