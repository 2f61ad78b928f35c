// Guarding a regex against running without end costs a thread for each use, which is far more than the regex does.
// So many calls are tried under one deadline, and only those that may be caught are judged one by one.
import { isDeepStrictEqual } from 'node:util';
import type { Effects } from '../effects/effects';
import { withDeadline } from '../guards/bounded-regex';
import type { Guard, GuardOf } from '../guards/schema';
import { changesIn } from '../guards/scope';
import { orNothing } from '../project/or-nothing';
import { unlessPending } from './git-objects';
import { judgePast } from './judge-past';
import type { Past } from './past';

const BATCH = 256;

/** Leaves out calls in which the guard surely finds nothing. */
export async function suspectsAmong(past: Past, guard: Guard, calls: readonly Effects[]): Promise<Set<Effects>> {
  const concerned = calls.filter(({ commands, changes }) => (guard.kind === 'command' ? commands : changes).length > 0);
  const suspects: Effects[] = [];
  for (let start = 0; start < concerned.length; start += BATCH) {
    const batch = concerned.slice(start, start + BATCH);
    await past.pause();
    if (past.failures.has(guard)) suspects.push(...batch);
    else if (guard.kind === 'command')
      suspects.push(...(await running(past, { ...guard, branches: undefined }, batch)));
    else suspects.push(...(guard.kind === 'content' ? await changingMatches(past, guard, batch) : batch));
  }
  return new Set(suspects);
}

/** Judges their commands as one script, and then each half of a script that is caught. */
async function running(past: Past, guard: Guard, calls: readonly Effects[]): Promise<readonly Effects[]> {
  const [first, half] = [calls[0], calls.length >> 1];
  if (!first || calls.length <= 4) return calls;
  const verdict = await judgePast(past, guard, () => ({
    ...first,
    commands: calls.flatMap(({ commands }) => commands),
  }));
  if (verdict === 'unseen') return calls;
  if (verdict.length === 0) return [];
  return [...(await running(past, guard, calls.slice(0, half))), ...(await running(past, guard, calls.slice(half)))];
}

/** Those after which the matching lines of some file are other than before, or are not known. */
async function changingMatches(
  past: Past,
  { paths, match, only }: GuardOf<'content'>,
  calls: readonly Effects[],
): Promise<readonly Effects[]> {
  const textsOf = (effects: Effects) =>
    changesIn(paths, effects).map(({ before, after }) => [unlessPending(before), unlessPending(after)]);
  const texts = await past.objects.settled(async () => {
    const all = [];
    for (const effects of calls) {
      await past.pause();
      all.push(orNothing(() => textsOf(effects)) ?? [[]]);
    }
    return all;
  });
  const regex = new RegExp(match, 'gm');
  const linesIn = (text: string) =>
    Array.from(text.matchAll(regex), ({ index }) => {
      const end = text.indexOf('\n', index);
      return text.slice(text.lastIndexOf('\n', index - 1) + 1, end < 0 ? undefined : end);
    });
  const mayBeCaught = ([before, after]: (string | undefined)[]) => {
    if (before === undefined || after === undefined) return true;
    // A line that stays as it is can still come out of a comment.
    return after.search(regex) >= 0 && (only !== undefined || !isDeepStrictEqual(linesIn(before), linesIn(after)));
  };
  return orNothing(() => withDeadline(() => calls.filter((_call, index) => texts[index]?.some(mayBeCaught)))) ?? calls;
}
