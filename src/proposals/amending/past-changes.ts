// The commits that changed the harness's files, from one run of git.
import type { Item } from '../../harness/item';
import { askGit } from '../../project/git';
import { groupBy } from '../../project/group-by';
import { rememberedFor } from '../../project/remembered';
import { treeOf } from '../../steering/file-tree';
import type { Situation } from '../situation';
import { isTeams } from './sign';

const MOST_COMMITS = 2000;

export interface Change {
  readonly commit: string;
  readonly at: number;
  readonly subject: string;
  readonly path: string;
  /** The file's blobs. A new file has none before. */
  readonly before?: string;
  readonly after: string;
}

/** The changes to a file, latest first. */
export const pastOf = rememberedFor(async (situation: Situation): Promise<(file: string) => Change[]> => {
  const { project, items } = situation;
  const own = items.filter((item) => isTeams(situation, item));
  const files = new Set([...own.map(({ path }) => path), ...own.flatMap(await scriptsFinder(situation))]);
  const options = ['--no-merges', '--no-renames', '--no-show-signature', '--raw', '--no-abbrev', '-z'];
  const args = ['log', '--stdin', `-${MOST_COMMITS}`, ...options, '--format=%x01%H %ct %s'];
  const input = ['HEAD', '--', ...[...files].map((file) => `:(literal)${file}`), ''].join('\n');
  const log = files.size > 0 ? await askGit(project, args, input) : undefined;
  const changes = (log ?? '').split('\u0001').flatMap((entry) => {
    const [, commit = '', seconds, subject = ''] = /^(\w+) (\d+) ([^\0]*)/.exec(entry) ?? [];
    return [...entry.matchAll(/:\d+ \d+ (\w+) (\w+) (\w)\0([^\0]+)/g)].map(
      ([, before, after = '', how, path = '']) => ({
        commit,
        at: Number(seconds) * 1000,
        subject,
        path,
        before: how === 'A' ? undefined : before,
        after,
      }),
    );
  });
  const byPath = groupBy(changes, ({ path }) => path);
  return (file) => byPath.get(file) ?? [];
});

/** The project's own scripts that a hook or a check runs. */
export async function scriptsFinder({ project }: Situation): Promise<(item: Item) => string[]> {
  const files = new Set((await treeOf(project)).files);
  return ({ command = '' }) =>
    command
      .replaceAll(/["']/g, '')
      .split(/[\s;&|]+/)
      .map((word) => word.replace(/^(?:\$\{?\w+\}?|\.)\//, ''))
      .filter((word) => files.has(word) && /\.(?:[cm]?[jt]s|sh|py|rb|ps1)$/.test(word));
}
