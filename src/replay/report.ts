// What a replay tells of one guard.
import { kindOf } from '../guards/guards';
import { withoutIgnored } from '../project/git';
import { groupBy } from '../project/group-by';
import type { Project } from '../project/project';
import type { Parts } from '../sessions/read-sessions';
import type { TurnLink } from '../sessions/session';
import type { Commit } from './commits';
import { nameOf, type Results, type SessionResult } from './results';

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

export interface SessionReplay {
  readonly agent: string;
  readonly session: string;
  readonly catches: SessionResult['catches'];
  /** Too many of its calls could not be judged for a lack of catches to mean anything. */
  readonly isBlind: boolean;
}

/** The share of a session's calls that may go unjudged. Of a deleted transcript, those are the very edits. */
const MOST_UNSEEN = { kept: 0.5, deleted: 0.1 };

/** One process tells of all the files that calls were caught in. */
export async function ignoredAmong(project: Project, all: readonly Results[]): Promise<(file?: string) => boolean> {
  const findings = all
    .filter(({ guard }) => !kindOf(guard).mindsIgnoredFiles)
    .flatMap(({ sessions }) =>
      [...sessions.values()].flatMap(({ catches }) => catches.flatMap((each) => each.findings)),
    );
  const files = [...new Set(findings.flatMap(({ path }) => path ?? []))];
  const kept = new Set(files.length > 0 ? await withoutIgnored(project, files) : []);
  return (file) => file !== undefined && !kept.has(file);
}

export function reportOf(
  results: Results,
  sessions: readonly Parts[],
  commits: readonly Commit[],
  isIgnored: (file?: string) => boolean,
): GuardReplay {
  const counts = countsFor(results, isIgnored);
  const own = sessions.flatMap((parts) => {
    const result = results.sessions.get(nameOf(parts));
    return result ? [{ ...result, agent: parts[0].agent, session: parts[0].id }] : [];
  });
  const ofCalls = own.flatMap(({ agent, session, catches }) =>
    catches.toReversed().flatMap(({ at, turn, summary, findings }): PastCatch[] => {
      const finding = findings.find(counts);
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

export function sessionReportsOf(
  results: Results,
  sessions: readonly Parts[],
  isIgnored: (file?: string) => boolean,
  isGone: (transcript: string) => boolean,
): SessionReplay[] {
  const counts = countsFor(results, isIgnored);
  return sessions.map((parts) => {
    const [{ agent, id, file }] = parts;
    const { catches = [], calls = 0, lost = 1, unseen = [] } = results.sessions.get(nameOf(parts)) ?? {};
    const missing = unseen.reduce((sum, count) => sum + count, lost);
    const isBlind = missing > 0 && missing > calls * MOST_UNSEEN[isGone(file) ? 'deleted' : 'kept'];
    return { agent, session: id, catches: catches.filter(({ findings }) => findings.some(counts)), isBlind };
  });
}

function countsFor({ guard }: Results, isIgnored: (file?: string) => boolean) {
  const mindsIgnored = kindOf(guard).mindsIgnoredFiles === true;
  return ({ path }: { path?: string }) => mindsIgnored || !isIgnored(path);
}
