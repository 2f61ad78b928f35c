import type { Effects } from '../../effects/effects';
import type { Guard } from '../../guards/schema';
import type { PastFinding } from '../../replay/judge-past';
import type { Evidence } from '../proposal';

/** Something that a guard catches, on which another form of the guard can be tried. */
export interface Case extends Evidence {
  readonly at: string;
  /** What the guard finds as it is now. */
  readonly findings: readonly PastFinding[];
  /** Absent where no session holds the call, and only the words of its catch are left. */
  readonly effects?: Effects;
  /** The same for calls that no guard could tell apart. Absent where that is not known. */
  readonly likeness?: string;
  /** What a person made of the catch. */
  override?: 'wrong' | 'allowed';
  /** Undefined where the guard could not tell. */
  isCaughtBy(guard: Guard): Promise<boolean | undefined>;
}

/** The files that a guard is about, as globs with exceptions. None stands for every file. */
export function scopeOf(guard: Guard): string[] {
  if (guard.kind === 'command') return [];
  if (guard.kind === 'layers') {
    const free = (guard.except ?? []).flatMap(({ paths, imports }) => (imports ? [] : paths));
    return [...guard.layers.flatMap(({ paths }) => paths), ...free.map((glob) => `!${glob}`)];
  }
  return (guard.kind === 'together' ? guard.when : guard.paths) ?? [];
}
