// Fixes that keep landing in one item: commits that say so, and proposals that refine it again.
import { isDeepStrictEqual } from 'node:util';
import { parseConfig } from '../config/read-config';
import type { Item } from '../harness/item';
import { textsOfBlobs } from '../memories/at-head';
import { dayOf } from '../project/dates';
import { askGit } from '../project/git';
import { groupBy } from '../project/group-by';
import { CONFIG_PATH } from '../project/project';
import { remembered } from '../project/remembered';
import { type Change, pastOf, scriptsFinder } from '../proposals/amending/past-changes';
import { isMisslogsSkill } from '../proposals/amending/sign';
import type { Evidence } from '../proposals/proposal';
import type { Situation } from '../proposals/situation';
import { DAY_MS } from '../turns/session-files';
import type { Concern } from './concern';

const [WINDOW_DAYS, ENOUGH_FIXES] = [90, 4];
/** A commit that changes more was about something else, and brought the item along. */
const MOST_FILES = 3;
const FIX =
  /\b(?:(?:hot|bug)?fix|revert|again|tweak|adjust|clarif|tighten|loosen|relax|refine|reword|correct|work ?around)|修正|再度/i;

export async function churning(situation: Situation): Promise<Concern[]> {
  const since = Date.now() - WINDOW_DAYS * DAY_MS;
  const [changesTo, scriptsOf] = [await pastOf(situation), await scriptsFinder(situation)];
  const fixesTo = remembered((file) =>
    changesTo(file).filter(({ at, before, subject }) => at >= since && before && FIX.test(subject)),
  );
  const touches = await entryComparer(situation, fixesTo(CONFIG_PATH));
  const sharing = groupBy(situation.items, ({ path }) => path);
  const refined = refinementsOf(situation, new Date(since).toISOString());
  const candidates = situation.items
    .filter((item) => !isMisslogsSkill(item))
    .map((item) => {
      const isAlone = sharing.get(item.path)?.length === 1 && item.path !== CONFIG_PATH;
      const own = fixesTo(item.path).filter((change) => isAlone || touches(item, change));
      const commits = new Map([...own, ...scriptsOf(item).flatMap(fixesTo)].map((change) => [change.commit, change]));
      return { item, commits: [...commits.values()], approvals: refined.get(item.id) ?? [] };
    })
    .filter(({ commits, approvals }) => commits.length + approvals.length >= ENOUGH_FIXES);
  const focused = await focusedAmong(
    situation,
    candidates.flatMap(({ commits }) => commits),
  );

  return candidates.flatMap(({ item, commits, approvals }) => {
    const fixes = commits.filter(({ commit }) => focused.has(commit));
    // An approval is mostly committed on its day, and counts once.
    const days = new Set(fixes.map(({ at }) => dayOf(new Date(at))));
    const evidence: Evidence[] = [
      ...fixes.map(({ at, commit, subject }) => ({
        at: new Date(at).toISOString(),
        commit,
        text: `${commit.slice(0, 8)} ${subject}`,
      })),
      ...approvals
        .filter(({ at }) => !days.has(dayOf(new Date(at))))
        .map(({ at, what }) => ({ at, text: `Approved again for: ${what}` })),
    ].sort((a, b) => b.at.localeCompare(a.at));
    if (evidence.length < ENOUGH_FIXES) return [];
    const reason = `It took ${evidence.length} fixes in ${WINDOW_DAYS} days. Another may not be the answer.`;
    const action = { kind: 'history', title: 'Look back at them: stop, revert or simplify' } as const;
    return [{ item: item.id, verdict: 'churning', reason, evidence, action } as const];
  });
}

/** By item, the approvals that came after an earlier one for the same thing. */
function refinementsOf({ events }: Situation, since: string) {
  const seen = new Set<string>();
  const again = events
    .filter((event) => event.type === 'approved')
    .filter(({ item, what, at }) => seen.size === seen.add(`${item}\0${what}`).size && at >= since);
  return groupBy(again, ({ item }) => item);
}

/** Guards and checks share one file, so its versions are compared entry by entry. */
async function entryComparer({ project }: Situation, changes: readonly Change[]) {
  const blobs = changes.flatMap(({ before, after }) => (before ? [before, after] : []));
  const texts = blobs.length > 0 ? await textsOfBlobs(project, blobs) : undefined;
  const configAt = remembered((blob) => parseConfig(texts?.get(blob) ?? null));
  return ({ id, kind, path }: Item, { before = '', after }: Change) => {
    if (path !== CONFIG_PATH) return false;
    const [was, is] = [before, after].map((blob) => configAt(blob)[kind === 'check' ? 'checks' : 'guards'].get(id));
    return was !== undefined && !isDeepStrictEqual(was, is);
  };
}

async function focusedAmong({ project }: Situation, changes: readonly Change[]): Promise<Set<string>> {
  const commits = changes.map(({ commit }) => `${commit}\n`).join('');
  const listing = commits && (await askGit(project, ['diff-tree', '--stdin', '-r', '--raw'], commits));
  const entries = listing?.split(/^(?=\w)/m).map((entry) => entry.trim().split('\n')) ?? [];
  return new Set(entries.flatMap(([commit = '', ...files]) => (files.length <= MOST_FILES ? [commit] : [])));
}
