import { type Content, type Effects, type FileChange, followedBy, type Fragment } from '../effects/effects';
import { withChanges } from '../effects/file-text';
import { kindOf } from '../guards/guards';
import type { Guard } from '../guards/schema';
import { changesIn } from '../guards/scope';
import { MisslogError } from '../project/errors';
import { changingMatches } from './changed-matches';
import { unlessPending } from './git-objects';
import type { Past } from './past';
import { briefLine } from './summaries';

export interface PastFinding {
  readonly path?: string;
  readonly message: string;
}

/** `unseen` is for a guard that found nothing, but lacked a text that it asked for, or broke down. */
export type Verdict = readonly PastFinding[] | 'unseen';

/** A regex that runs into its deadline on every call would take hours. */
const MAX_FAILURES = 3;

/** Stands for the rest of a line that a fragment starts or ends in. */
const CUT = '~';

/** One finding for each file, whatever the guard's mode. */
export async function judgePast(past: Past, guard: Guard, effects: () => Effects): Promise<Verdict> {
  await past.pause();
  const failures = past.failures.get(guard) ?? 0;
  if (failures >= MAX_FAILURES) return 'unseen';
  try {
    return await past.objects.settled(async () => {
      const whole = narrowed(guard, effects());
      const { found, isBlind } = await look(guard, whole);
      if (found.length > 0 || !isBlind) return found;
      // No part of a file shows whether it lies in a comment.
      return guard.kind === 'content' && !guard.only ? await judgeFragments(guard, whole) : 'unseen';
    });
  } catch (error) {
    if (error instanceof MisslogError) past.failures.set(guard, failures + 1);
    return 'unseen';
  }
}

/** The effects of several calls in a row, as a diff over them would show them. */
export function combined(calls: readonly Effects[], last: Effects, isFinal: boolean): Effects {
  const byPath = new Map<string, FileChange>();
  for (const change of calls.flatMap(({ changes }) => changes)) {
    const earlier = byPath.get(change.path);
    const whole = earlier ? unlessPending(() => followedBy(earlier, change)) : change;
    if (whole) byPath.set(change.path, whole);
    else byPath.delete(change.path);
  }
  return withChanges(last, [...byPath.values()], isFinal);
}

/** Without the changes in which a regex can find nothing new. */
function narrowed(guard: Guard, effects: Effects): Effects {
  if (guard.kind !== 'content') return effects;
  const own = changesIn(guard.paths, effects);
  if (own.every(({ kind }) => kind === 'delete')) return { ...effects, changes: [] };
  return { ...effects, changes: own.length > 1 ? changingMatches(guard, own) : own };
}

async function look(guard: Guard, effects: Effects): Promise<{ found: PastFinding[]; isBlind: boolean }> {
  let isBlind = false;
  const watched = (content: Content) => () => {
    const text = unlessPending(content);
    isBlind ||= text === undefined;
    return text;
  };
  const violations = await kindOf(guard).judge(guard, {
    ...effects,
    changes: effects.changes.map(({ path, kind, before, after }) => ({
      path,
      kind,
      before: watched(before),
      after: watched(after),
    })),
    read: (file) => unlessPending(() => effects.read(file)),
  });
  const firsts = new Map<string | undefined, PastFinding>();
  for (const { path, message } of violations)
    if (!firsts.has(path)) firsts.set(path, { path, message: briefLine(message) });
  return { found: [...firsts.values()], isBlind };
}

/** A regex can be tried on a part of a file, where a parser cannot. It must match whether or not lines end with the part. */
async function judgeFragments(guard: Guard, effects: Effects): Promise<Verdict> {
  const cutBy = (mark: string): Effects => {
    const side = (fragments: readonly Fragment[], name: keyof Fragment) => () => {
      const texts = fragments.map((fragment) => fragment[name]());
      return texts.includes(undefined) ? undefined : texts.map((text = '') => mark + text + mark).join('\n');
    };
    const changes = effects.changes.map(({ fragments, ...change }) =>
      fragments ? { ...change, before: side(fragments, 'before'), after: side(fragments, 'after') } : change,
    );
    return { ...effects, changes };
  };
  const { found, isBlind } = await look(guard, cutBy(''));
  if (found.length === 0) return isBlind ? 'unseen' : [];
  return (await look(guard, cutBy(CUT))).found.length > 0 ? found : 'unseen';
}
