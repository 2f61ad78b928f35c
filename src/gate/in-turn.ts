import { type Effects, followedBy } from '../effects/effects';
import { effectsOf } from '../effects/file-text';
import { rule, type Ruling, sourcesOf } from '../guards/rulings';
import { withoutIgnored } from '../project/git';
import { readTurn } from '../turns/turn';
import { readTurnChanges } from '../turns/turn-changes';
import type { Judging } from './gate';

/**
 * Keeps the rulings on a call that still hold with the turn's earlier changes counted in. Deleting a test that has
 * just been moved, or putting a protected file back as it was, looks bad only by itself.
 */
export async function confirmInTurn(
  { project, by, rules }: Judging,
  call: Effects,
  suspected: readonly Ruling[],
): Promise<Ruling[]> {
  const turn = by && readTurn(project, by);
  const own = call.changes.map(({ path }) => path).filter((file) => !file.startsWith('../'));
  // Where git cannot say, the call is judged by itself.
  const [soFar, unignored] = await Promise.all([
    by && turn && readTurnChanges(project, by, turn).catch(() => undefined),
    withoutIgnored(project, own),
  ]);

  const combined = new Map(soFar?.changes.map((change) => [change.path, change]));
  for (const change of call.changes) {
    const earlier = soFar?.authorOf(change.path) === 'agent' ? combined.get(change.path) : undefined;
    const whole = earlier ? followedBy(earlier, change) : change;
    if (whole) combined.set(change.path, whole);
    else combined.delete(change.path);
  }
  const [sources, seen] = [sourcesOf(suspected), new Set(unignored)];
  const ignored = new Set(own.filter((file) => !seen.has(file)));
  const guards = rules.guards.filter(([id]) => sources.includes(id));
  const { rulings } = await rule(guards, effectsOf(project, [...combined.values()], false), (file) =>
    ignored.has(file),
  );
  const standing = new Set(rulings.map(({ source, path }) => `${source}\n${path}`));
  return suspected.filter(({ source, path }) => path === null || standing.has(`${source}\n${path}`));
}
