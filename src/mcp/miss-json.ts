import type { Miss } from '../misses/entries';

export function missJson({ id, request, what, times, seen, fix, mechanisms }: Miss): object {
  return { id, request, what, times, lastSeen: seen.at(-1), fix, mechanisms: mechanisms.map(({ item }) => item) };
}
