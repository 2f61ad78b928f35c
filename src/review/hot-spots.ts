// Code in which one fix keeps following another on the same lines. Many fixes in one large file are no such sign.
import { isTestCode } from '../guards/keep-tests/test-paths';
import { codeAmong } from '../planting/covered-files';
import { askGit } from '../project/git';
import { groupBy } from '../project/group-by';
import type { Project } from '../project/project';

const [MOST_COMMITS, MOST_FOLLOWED] = [2000, 10];
/** A wider commit is a sweep, and says little about any one place. */
const [MOST_FILES, MOST_LINES] = [5, 60];
const NEAR_LINES = 2;

const FIX = /^\W*(?:\w+-\d+\W+)?(?:(?:hot|bug)?fix(?:e[sd])?|revert|work ?around)\b|修正/i;
const TIDYING = /\b(?:typos?|lint\w*|format\w*|comments?|docs?|spelling|conflicts?|review|feedback)\b/i;
/** Unrelated fixes all meet in a file's imports. */
const NO_CODE = /^[-+]?\s*(?:$|(?:import|use|using|from) |\} from |(?:type )?\w+,$|"[\w./-]+"$)/;
const LOG = ['log', '--no-merges', '--no-renames', '--no-show-signature', '--format=%x01%H %ct %s'];

export interface Commit {
  readonly commit: string;
  readonly at: number;
  readonly subject: string;
}

export interface HotSpot {
  readonly path: string;
  readonly line: number;
  readonly fixes: readonly Commit[];
}

/** Lines that fixes wrote, by where they stand now. */
interface Patched {
  readonly from: number;
  readonly to: number;
  readonly fixes: readonly Commit[];
}

/** Those with the most fixes first, one for each file. */
export async function hotSpots(project: Project, since: number, enough: number): Promise<HotSpot[]> {
  const log = async (...args: string[]) =>
    commitsIn(await askGit(project, [...LOG, `-${MOST_COMMITS}`, `--since=${new Date(since).toISOString()}`, ...args]));
  const touched = (await log('--name-only', '--diff-filter=M', '-z')).flatMap(({ commit, subject, body }) => {
    const files = codeAmong(body.split('\0').map((file) => file.trim())).filter((file) => !isTestCode(file));
    const isFix = FIX.test(subject) && !TIDYING.test(subject) && files.length <= MOST_FILES;
    return isFix ? files.map((path) => ({ path, commit })) : [];
  });
  const often = [...groupBy(touched, ({ path }) => path)]
    .filter(([, own]) => own.length >= enough)
    .sort(([, a], [, b]) => b.length - a.length);
  const spots: HotSpot[] = [];
  for (const [path, own] of often.slice(0, MOST_FOLLOWED)) {
    const plainly = ['-U0', '--inter-hunk-context=0', '--no-ext-diff', '--no-textconv', '--no-color', '--no-follow'];
    let patched: Patched[] = [];
    for (const { body, ...commit } of await log('--reverse', ...plainly, '--', `:(literal)${path}`))
      patched = after(patched, body, own.some((each) => each.commit === commit.commit) ? [commit] : []);
    const [worst] = patched.sort((a, b) => b.fixes.length - a.fixes.length);
    if (worst && worst.fixes.length >= enough) spots.push({ path, line: worst.from, fixes: worst.fixes });
  }
  return spots.sort((a, b) => b.fixes.length - a.fixes.length);
}

function commitsIn(log = ''): (Commit & { body: string })[] {
  return log.split('\u0001').flatMap((entry) => {
    const [, commit, seconds, subject = '', body = ''] = /^(\w{40,}) (\d+) ([^\0\n]*)([^]*)/.exec(entry) ?? [];
    return commit ? [{ commit, at: Number(seconds) * 1000, subject, body }] : [];
  });
}

/** A fix inherits the fixes whose lines it changes. Any other change to those lines, or a rewrite, starts them afresh. */
function after(patched: readonly Patched[], diff: string, fix: readonly Commit[]): Patched[] {
  const hunks = [...diff.matchAll(/^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@[^\n]*((?:\n[-+][^\n]*)*)/gm)].map(
    ([, old, removed = '1', now, added = '1', lines = '']) => ({
      old: Number(old),
      removed: Number(removed),
      now: Math.max(Number(now), 1),
      added: Number(added),
      isCode: lines.split('\n').some((line) => !NO_CODE.test(line.trimEnd())),
    }),
  );
  const meets = ({ from, to }: Patched, { old, removed }: (typeof hunks)[number], near: number) =>
    old <= to + near && old + Math.max(removed - 1, 0) >= from - near;
  const small =
    fix.length > 0
      ? hunks.filter(({ added, removed, isCode }) => isCode && Math.max(added, removed) <= MOST_LINES)
      : [];
  const written = small.map((hunk) => {
    const earlier = patched.filter((each) => meets(each, hunk, NEAR_LINES)).flatMap(({ fixes }) => fixes);
    return { from: hunk.now, to: hunk.now + Math.max(hunk.added - 1, 0), fixes: [...new Set([...earlier, ...fix])] };
  });
  const moved = patched
    .filter((each) => !hunks.some((hunk) => hunk.removed > 0 && meets(each, hunk, 0)))
    .map(({ from, to, fixes }) => {
      const shift = hunks.reduce((sum, { old, added, removed }) => sum + (old < from ? added - removed : 0), 0);
      return { from: from + shift, to: to + shift, fixes };
    });
  return [...written, ...moved];
}
