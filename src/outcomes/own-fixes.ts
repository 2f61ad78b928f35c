// Turns whose changes a person undid or rewrote before committing. The inbox sees that in the files as they are now,
// which tells only of the last few days. Commits tell it in the same way for every day.
import { isExplained, JUST_AFTER_MS, whatBecameOf, type Written } from '../inbox/from-reverts';
import { dayOf } from '../project/dates';
import { askGit } from '../project/git';
import { groupBy } from '../project/group-by';
import type { Project } from '../project/project';
import { type Commit, recentCommits } from '../replay/commits';
import { Committed } from '../replay/committed';
import { GitObjects, unlessPending } from '../replay/git-objects';
import type { SessionWithTurns } from '../sessions/session';
import type { Exchange } from './outcome';

/** Writes that share one round of requests to git. */
const BATCH = 200;

interface Handed extends Written {
  /** The first commit after it of anything that its session wrote. */
  readonly commit: Commit;
}

/** Undefined where git cannot be asked. */
export async function ownFixesIn(
  project: Project,
  sessions: readonly SessionWithTurns[],
  signal?: AbortSignal,
): Promise<Exchange[] | undefined> {
  if (!project.trusted || !project.gitDir) return undefined;
  const writers = sessions.filter(({ files, startedAt }) => files.length > 0 && startedAt > 0);
  if (writers.length === 0) return [];
  const commitsOn = byDay(await ownCommits(project, writers), ({ writtenAt }) => [writtenAt, writtenAt]);
  const sessionsOn = byDay(sessions, ({ startedAt, lastAt }) => [startedAt || lastAt, lastAt]);
  const objects = new GitObjects(project);
  const committed = new Committed(objects);
  const textOf = ({ commit, write }: Handed) => {
    const id = commit.files.find(({ path }) => path === write.path)?.to;
    return unlessPending(() => committed.text(id ? { id, isFolder: false } : committed.entry(commit.id, write.path)));
  };

  const fixes: Exchange[] = [];
  const judge = async (batch: readonly Handed[]) => {
    signal?.throwIfAborted();
    const texts = await objects.settled(() => batch.map(textOf));
    batch.forEach((handed, position) => {
      const { session, index, write, commit } = handed;
      const verb = whatBecameOf(write, () => texts[position]);
      const isMeanwhile = ({ startedAt }: SessionWithTurns) => startedAt <= commit.writtenAt;
      if (!verb || isExplained(handed, sessionsOn(write.at, commit.writtenAt).filter(isMeanwhile))) return;
      fixes.push({
        day: dayOf(new Date(write.at)),
        text: `The change to ${write.path} was ${verb} before ${commit.id.slice(0, 7)}`,
        link: { agent: session.agent, session: session.id, turn: index + 1 },
      });
    });
  };
  try {
    const due: Handed[] = [];
    for (const session of writers) {
      due.push(...lastWritesOf(session, commitsOn(session.startedAt, session.lastAt + JUST_AFTER_MS)));
      if (due.length >= BATCH) await judge(due.splice(0));
    }
    await judge(due);
  } finally {
    objects.close();
  }
  return fixes;
}

/** Oldest first. A teammate's commit lacks the agent's lines because it never had them. */
async function ownCommits(project: Project, sessions: readonly SessionWithTurns[]): Promise<Commit[]> {
  const since = new Date(sessions.reduce((first, { startedAt }) => Math.min(first, startedAt), Infinity));
  const email = (await askGit(project, ['config', 'user.email']))?.trim();
  const author = email ? ['--fixed-strings', `--author=<${email}>`] : [];
  const commits = await recentCommits(project, [`--since=${since.toISOString()}`, ...author, '--branches']);
  return commits.sort((a, b) => a.writtenAt - b.writtenAt);
}

/** For each commit and file, the last write that went before. */
function lastWritesOf(session: SessionWithTurns, commits: readonly Commit[]): Handed[] {
  const own = new Set(session.files);
  const related = commits.filter(({ files }) => files.some(({ path }) => own.has(path)));
  const last = new Map<string, Handed>();
  (related.length > 0 ? session.turns : []).forEach(({ writes }, index) => {
    for (const write of writes) {
      const commit = related.find(({ writtenAt }) => writtenAt > write.at);
      if (commit && commit.writtenAt < write.at + JUST_AFTER_MS)
        last.set(`${commit.id} ${write.path}`, { session, index, write, commit });
    }
  });
  return [...last.values()];
}

/** Finds the values that touch the days of a stretch of time, without a look at all the rest. */
function byDay<Value>(values: readonly Value[], timeOf: (value: Value) => [from: number, to: number]) {
  const daysOf = (from: number, to: number) => {
    const first = Math.floor(from / JUST_AFTER_MS);
    return Array.from({ length: Math.floor(to / JUST_AFTER_MS) - first + 1 }, (_, day) => String(first + day));
  };
  const groups = groupBy(values, (value) => daysOf(...timeOf(value)));
  return (from: number, to: number) => [...new Set(daysOf(from, to).flatMap((day) => groups.get(day) ?? []))];
}
