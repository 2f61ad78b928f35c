// Guarding a regex against running without end costs a thread for each use, which is far more than the regex does.
// So many calls are tried under one deadline, and only those that may be caught are judged one by one.
import type { Effects } from '../effects/effects';
import { forbiddenAmong } from '../guards/command-guard';
import type { Guard, GuardOf } from '../guards/schema';
import { changesIn } from '../guards/scope';
import { orNothing } from '../project/or-nothing';
import { changingMatches } from './changed-matches';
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
    else if (guard.kind === 'command') suspects.push(...running(guard, batch));
    else suspects.push(...(guard.kind === 'content' ? await writing(past, guard, batch) : batch));
  }
  return new Set(suspects);
}

function running(guard: GuardOf<'command'>, calls: readonly Effects[]): readonly Effects[] {
  const all = [...new Set(calls.flatMap(({ commands }) => commands))];
  const forbidden = new Set(orNothing(() => forbiddenAmong(guard, all)) ?? all);
  return calls.filter(({ commands }) => commands.some((command) => forbidden.has(command)));
}

async function writing(past: Past, guard: GuardOf<'content'>, calls: readonly Effects[]): Promise<readonly Effects[]> {
  const changes = calls.flatMap((effects) => changesIn(guard.paths, effects));
  await past.load(changes.flatMap(({ before, after }) => [before, after]));
  const telling = new Set(await past.objects.settled(() => changingMatches(guard, changes)).catch(() => changes));
  return calls.filter((effects) => effects.changes.some((change) => telling.has(change)));
}
