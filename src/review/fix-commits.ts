// The commits that set out to fix a part of the harness, and where in it each landed.
import { isDeepStrictEqual } from 'node:util';
import { parseConfig } from '../config/read-config';
import type { Item } from '../harness/item';
import { textsOfBlobs } from '../memories/at-head';
import { askGit } from '../project/git';
import { groupBy } from '../project/group-by';
import { splitLines } from '../project/lines';
import { CONFIG_PATH } from '../project/project';
import { remembered } from '../project/remembered';
import { type Change, pastOf, scriptsFinder } from '../proposals/amending/past-changes';
import type { Situation } from '../proposals/situation';

const FIX =
  /\b(?:(?:hot|bug)?fix(?!ture)|revert|again\b|tweak|adjust|clarif|tighten|loosen|relax|refine|reword|correct|work ?around)|修正|再度/i;

export interface Fix extends Change {
  /** A section or a script. Empty for the item as a whole. */
  readonly place: string;
}

export async function fixesSince(situation: Situation, since: number): Promise<(item: Item) => Fix[]> {
  const { project, items } = situation;
  const [changesTo, scriptsOf] = [await pastOf(situation), await scriptsFinder(situation)];
  const files = new Set(items.flatMap((item) => [item.path, ...scriptsOf(item)]));
  const named = [...files]
    .flatMap(changesTo)
    .filter(({ at, before, subject }) => at >= since && before && FIX.test(subject));
  const fixes = await aboutTheHarness(situation, named);
  const blobs = fixes.flatMap(({ before = '', after }) => [before, after]);
  const texts = blobs.length > 0 ? await textsOfBlobs(project, blobs) : undefined;
  const configAt = remembered((blob) => parseConfig(texts?.get(blob) ?? null));
  const [byPath, sharing] = [groupBy(fixes, ({ path }) => path), groupBy(items, ({ path }) => path)];

  const placeIn = ({ id, kind, path }: Item, { before = '', after }: Change): string | undefined => {
    if (path === CONFIG_PATH) {
      const [was, is] = [before, after].map((blob) => configAt(blob)[kind === 'check' ? 'checks' : 'guards'].get(id));
      return was && !isDeepStrictEqual(was, is) ? '' : undefined;
    }
    if (kind === 'hook') return sharing.get(path)?.length === 1 ? '' : undefined;
    return sectionChanged(texts?.get(before) ?? '', texts?.get(after) ?? '');
  };
  return (item) => [
    ...(byPath.get(item.path) ?? []).flatMap((change) => {
      const place = placeIn(item, change);
      return place === undefined ? [] : [{ ...change, place }];
    }),
    ...[...new Set(scriptsOf(item))].flatMap((place) =>
      (byPath.get(place) ?? []).map((change) => ({ ...change, place })),
    ),
  ];
}

/** A commit that mostly changes other files fixes those, and only brings the harness along. */
async function aboutTheHarness({ project }: Situation, changes: readonly Change[]): Promise<Change[]> {
  const byCommit = groupBy(changes, ({ commit }) => commit);
  const commits = [...byCommit.keys()].map((commit) => `${commit}\n`).join('');
  const listing = commits && (await askGit(project, ['diff-tree', '--stdin', '-r', '--raw'], commits));
  return (listing ?? '').split(/^(?=\w)/m).flatMap((entry) => {
    const [commit = '', ...files] = entry.trim().split('\n');
    const own = byCommit.get(commit) ?? [];
    return own.length > files.length / 2 ? own : [];
  });
}

/** The heading over the first line that differs. */
function sectionChanged(before: string, after: string): string {
  const [old, lines] = [splitLines(before), splitLines(after)];
  const first = lines.findIndex((line, index) => line !== old[index]);
  const heading = lines.slice(0, first < 0 ? undefined : first + 1).findLast((line) => /^#{2,6} /.test(line));
  return heading ? `"${heading.replace(/^#+/, '').trim()}"` : '';
}
