import { type Effects, EMPTY, type FileChange } from '../effects/effects';
import { withChanges } from '../effects/file-text';
import { askGit } from '../project/git';
import { isEvalFile, type Project } from '../project/project';
import type { Past } from './past';
import { briefLine } from './summaries';

const RECENT_COMMITS = 200;
/** A larger commit brings in or reformats a whole tree, and one guard's look at it would hold up the editor. */
const MAX_FILES = 300;
const CHANGE = /:\d+ \d+ (\w+) (\w+) (\w)\0([^\0]*)\0/g;

export interface Commit {
  readonly id: string;
  readonly summary: string;
  /** A rebase or an amendment leaves `writtenAt` as it was. */
  readonly writtenAt: number;
  readonly committedAt: number;
  readonly files: readonly { path: string; kind: FileChange['kind']; from: string; to: string }[];
}

/** The latest first. One without a parent shows no change: it is the first, or the edge of a shallow clone. */
export async function recentCommits(project: Project, which = [`-${RECENT_COMMITS}`, 'HEAD']): Promise<Commit[]> {
  const log = await askGit(project, [
    ...['log', '--no-merges', '--min-parents=1', '--no-show-signature', '--encoding=UTF-8'],
    ...[
      '--raw',
      '-z',
      '--no-abbrev',
      '--no-renames',
      '--ignore-submodules',
      '--format=%x00%x00%H %at %ct %s',
      ...which,
      '--',
    ],
  ]);
  return (log ?? '').split(/\0\0(?=\w{40})/).flatMap((entry): Commit[] => {
    const [heading = '', id, written, committed, subject] = /^(\w+) (\d+) (\d+) ([^\0]*)/.exec(entry) ?? [];
    const files = [...entry.slice(heading.length).matchAll(CHANGE)].map(([, from = '', to = '', status, path = '']) => {
      return { path, from, to, kind: status === 'A' ? 'create' : status === 'D' ? 'delete' : 'change' } as const;
    });
    if (!id || files.length > MAX_FILES) return [];
    const own = files.filter(({ path }) => !isEvalFile(path));
    const summary = briefLine(`${id.slice(0, 7)} ${subject}`, 200);
    return [{ id, summary, writtenAt: Number(written) * 1000, committedAt: Number(committed) * 1000, files: own }];
  });
}

export function effectsOfCommit({ committed, objects }: Past, commit: Commit): Effects {
  const textOf = (id: string) => (/^0+$/.test(id) ? EMPTY : () => committed.text({ id, isFolder: false }));
  const tree = {
    read: (file: string) => committed.text(committed.entry(commit.id, file)),
    files: () => objects.settled(() => committed.list(committed.entry(commit.id, ''))),
  };
  const changes = commit.files.map(({ path, kind, from, to }) => ({
    path,
    kind,
    before: textOf(from),
    after: textOf(to),
  }));
  return withChanges(tree, changes, true);
}
