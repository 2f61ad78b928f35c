import { kindOf } from '../guards/guards';
import type { Guards } from '../guards/rulings';
import { withoutIgnored } from '../project/git';
import { groupBy } from '../project/group-by';
import type { Project } from '../project/project';
import { type Parts, partsBySession } from '../sessions/read-sessions';
import type { TurnLink } from '../sessions/session';
import type { SessionIndex } from '../sessions/session-index';
import { type Commit, effectsOfCommit, recentCommits } from './commits';
import { judgePast } from './judge-past';
import { Past } from './past';
import { replaySession, stampOf } from './replay-session';
import { dropOldResults, keyOf, Results } from './results';

export interface PastCatch {
  /** In ISO form. */
  readonly at: string;
  /** A call has the turn in which it was made, and a commit its id. */
  readonly link?: TurnLink;
  readonly commit?: string;
  /** The call or the commit, in one line. */
  readonly summary: string;
  readonly message: string;
  readonly path?: string;
}

export interface GuardReplay {
  /** The latest first. */
  readonly catches: PastCatch[];
  /** All that the sessions made, with those that are `unseen`. */
  readonly calls: number;
  readonly sessions: number;
  /** None for a guard of commands, which no commit shows. */
  readonly commits: number;
  /** Calls that could not be judged. */
  readonly unseen: number;
}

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
  { signal, onProgress }: ReplayOptions = {},
): Promise<GuardReplay[]> {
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
  const commits = all.some(readsCommits) ? await recentCommits(project) : [];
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
    await Promise.all(all.map((results) => results.save(commits.map(({ id }) => id))));
    dropOldResults(project);
  }
  const isIgnored = await ignoredAmong(project, all);
  return asked.map((results) => reportOf(results, sessions, readsCommits(results) ? commits : [], isIgnored));
}

interface Job {
  readonly size: number;
  readonly run: () => Promise<void>;
}

const readsCommits = ({ guard }: Results) => guard.kind !== 'command';
const nameOf = ([{ agent, id }]: Parts) => `${agent} ${id}`;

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

/** One process tells of all the files that calls were caught in. */
async function ignoredAmong(project: Project, all: readonly Results[]): Promise<(file?: string) => boolean> {
  const findings = all
    .filter(({ guard }) => !kindOf(guard).mindsIgnoredFiles)
    .flatMap(({ sessions }) =>
      [...sessions.values()].flatMap(({ catches }) => catches.flatMap((each) => each.findings)),
    );
  const files = [...new Set(findings.flatMap(({ path }) => path ?? []))];
  const kept = new Set(files.length > 0 ? await withoutIgnored(project, files) : []);
  return (file) => file !== undefined && !kept.has(file);
}

function reportOf(
  results: Results,
  sessions: readonly Parts[],
  commits: readonly Commit[],
  isIgnored: (file?: string) => boolean,
): GuardReplay {
  const mindsIgnored = kindOf(results.guard).mindsIgnoredFiles === true;
  const own = sessions.flatMap((parts) => {
    const result = results.sessions.get(nameOf(parts));
    return result ? [{ ...result, agent: parts[0].agent, session: parts[0].id }] : [];
  });
  const ofCalls = own.flatMap(({ agent, session, catches }) =>
    catches.toReversed().flatMap(({ at, turn, summary, findings }): PastCatch[] => {
      const finding = findings.find(({ path }) => mindsIgnored || !isIgnored(path));
      return finding ? [{ at: new Date(at).toISOString(), link: { agent, session, turn }, summary, ...finding }] : [];
    }),
  );
  const made = own.flatMap(({ catches }) => catches.filter(({ tookPlace }) => tookPlace));
  const madeByPath = groupBy(made, ({ findings }) => findings.flatMap(({ path }) => path ?? []));
  const commitsByPath = groupBy(commits, ({ files }) => files.map(({ path }) => path));
  const ofCommits = commits.flatMap((commit): PastCatch[] => {
    // A commit holds the calls that changed its file since the commit before it did.
    const finding = results.commits.get(commit.id)?.find(({ path = '' }) => {
      const touching = commitsByPath.get(path) ?? [];
      const since = touching[touching.indexOf(commit) + 1]?.writtenAt ?? 0;
      return !madeByPath.get(path)?.some(({ at }) => at >= since && at < commit.committedAt + 1000);
    });
    return finding
      ? [{ at: new Date(commit.writtenAt).toISOString(), commit: commit.id, summary: commit.summary, ...finding }]
      : [];
  });
  return {
    catches: [...ofCalls, ...ofCommits].sort((a, b) => Number(a.at < b.at) - Number(a.at > b.at)),
    calls: own.reduce((sum, { calls }) => sum + calls, 0),
    sessions: own.length,
    commits: commits.length,
    unseen: own.flatMap(({ unseen, lost }) => [lost, ...unseen]).reduce((sum, count) => sum + count, 0),
  };
}
