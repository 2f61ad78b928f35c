// Which commit put a miss right.
import { topicOf } from '../../inbox/topic';
import { citedMisses } from '../../misses/citations';
import type { Miss } from '../../misses/entries';
import { parseDay } from '../../project/dates';
import { askGit } from '../../project/git';
import type { Project } from '../../project/project';
import { counted, listed } from '../../project/wording';
import { type Commit, recentCommits } from '../../replay/commits';
import type { MissSession } from './miss-session';

const DAY = 86_400_000;
/** A later change to the same files is more likely other work. */
const FIXED_WITHIN = 7 * DAY;
const [MOST_COMMITS, MOST_NAMED] = [2000, 3];

export interface Fix {
  readonly commit?: string;
  /** How it was chosen, or why none was, in sentences. */
  readonly how: string;
  /** Nothing ties it to the miss but files, words and dates. */
  readonly isGuess: boolean;
}

/** `isWork` leaves out the harness and the log: the commit that adds a mechanism cites the miss too. */
export async function findFix(
  project: Project,
  miss: Miss,
  session: MissSession | undefined,
  isWork: (file: string) => boolean,
): Promise<Fix> {
  const workIn = (commits: Commit[]) =>
    commits
      .map((commit) => ({ ...commit, files: commit.files.filter(({ path }) => isWork(path)) }))
      .filter(({ files }) => files.length > 0)
      .reverse();
  const cited = workIn(await citing(project, miss));
  const chosen = cited.find(({ committedAt }) => session && committedAt >= session.at) ?? cited.at(-1);
  if (chosen) return choose(chosen, cited, `The fix is ${named(chosen)}, whose message cites the miss.`, false);

  const day = miss.seen
    .flatMap((each) => parseDay(each) ?? [])
    .sort()
    .at(-1);
  const from = session?.at ?? (day === undefined ? undefined : new Date(`${day}T00:00`).getTime());
  if (from === undefined)
    return { how: 'No commit cites the miss, and its row has no date to search from.', isGuess: false };
  const following = workIn(
    await recentCommits(project, [`-${MOST_COMMITS}`, `--since=${new Date(from).toISOString()}`, 'HEAD']),
  ).filter(({ writtenAt }) => writtenAt > from - 1000 && writtenAt < from + FIXED_WITHIN);

  const said = `${miss.request} ${miss.what} ${miss.fix}`;
  const files = new Set([...(session?.files ?? []), ...(said.match(/[\w./-]+\.\w+/g) ?? [])]);
  const terms = new Set([miss.request, miss.what].flatMap((text) => [...topicOf(text)]));
  const ranked = following
    .map((commit) => {
      const shared = commit.files
        .map(({ path }) => path)
        .filter((path) => files.has(path) || files.has(path.replace(/.*\//, '')));
      const words = [...topicOf(commit.summary)].filter((term) => terms.has(term)).length;
      // One word in common is chance.
      return { ...commit, shared, words, score: words + (shared.length > 0 ? 2 : 0) };
    })
    .filter(({ score }) => score >= 2)
    .sort((a, b) => b.score - a.score);
  const [best] = ranked;
  if (!best) {
    return {
      how: 'No commit cites the miss, and none in the week after it shares its files or its words.',
      isGuess: false,
    };
  }
  const signs = [
    'came within a week of the miss',
    ...(best.shared.length > 0 ? [`changes ${listed(best.shared.slice(0, MOST_NAMED))}`] : []),
    ...(best.words > 0 ? [`shares ${counted(best.words, 'word')} with its row`] : []),
  ];
  return choose(best, ranked, `The fix is guessed to be ${named(best)}, which ${listed(signs)}.`, true);
}

/** The latest first. */
async function citing(project: Project, { id }: Miss): Promise<Commit[]> {
  const options = ['-z', '--no-merges', '--no-show-signature', '--format=%H %B', '--fixed-strings', `--grep=#${id}`];
  const ids = ((await askGit(project, ['log', ...options, 'HEAD', '--'])) ?? '')
    .split('\0')
    .filter((entry) => citedMisses(entry).includes(id))
    .map((entry) => entry.slice(0, entry.indexOf(' ')));
  return ids.length > 0 ? recentCommits(project, ['--no-walk=unsorted', ...ids]) : [];
}

function choose(commit: Commit, all: readonly Commit[], how: string, isGuess: boolean): Fix {
  const others = all
    .filter(({ id }) => id !== commit.id)
    .slice(0, MOST_NAMED)
    .map(named);
  return {
    commit: commit.id,
    how: others.length > 0 ? `${how} It could also be ${listed(others, 'or')}.` : how,
    isGuess,
  };
}

function named({ summary }: Commit): string {
  return summary.replace(/ (.*)/, ' "$1"');
}
