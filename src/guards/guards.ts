import type { Finding } from '../project/finding';
import { commandKind } from './command-guard';
import type { Effects } from './effects';
import type { GuardKind } from './kind';
import { pathsKind } from './paths-guard';
import { type Guard, MODES } from './schema';

const KINDS: { [Kind in Guard['kind']]: GuardKind<Extract<Guard, { kind: Kind }>> } = {
  paths: pathsKind,
  command: commandKind,
};

export function kindOf(guard: Guard): GuardKind<Guard> {
  return KINDS[guard.kind];
}

export function judge(id: string, guard: Guard, effects: Effects): Finding[] {
  if (guard.mode === 'off') return [];
  const fix = guard.fix ?? kindOf(guard).defaultFix;
  return kindOf(guard)
    .judge(guard, effects)
    .map(({ path = null, message }) => ({ source: id, path, line: null, message, fix }));
}

/** False wherever it cannot be told, so that a doubtful change waits for a person. */
export function isAsStrict(next: Guard, accepted: Guard): boolean {
  if (accepted.mode === 'off') return true;
  const keepsMode = MODES.indexOf(next.mode) >= MODES.indexOf(accepted.mode);
  return keepsMode && next.kind === accepted.kind && kindOf(next).covers(next, accepted);
}
