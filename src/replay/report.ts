// What a replay tells of one guard.
import { kindOf } from '../guards/guards';
import { withoutIgnored } from '../project/git';
import { groupBy } from '../project/group-by';
import type { Project } from '../project/project';
import type { Parts } from '../sessions/read-sessions';
import type { TurnLink } from '../sessions/session';
import type { Commit } from './commits';
import { nameOf, type Results } from './results';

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
