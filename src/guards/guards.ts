import type { Effects } from '../effects/effects';
import type { Finding } from '../project/finding';
import { commandKind } from './command-guard';
import { contentKind } from './content-guard';
import type { GuardKind } from './kind';
import { MODES } from './modes';
import { keepChecksKind, keepTestsKind, layersKind } from './parsing-guards';
import { pathsKind } from './paths-guard';
import type { Guard, GuardOf } from './schema';
import { togetherKind } from './together-guard';

const KINDS: { [Kind in Guard['kind']]: GuardKind<GuardOf<Kind>> } = {
  paths: pathsKind,
  command: commandKind,
  content: contentKind,
  together: togetherKind,
  layers: layersKind,
  'keep-tests': keepTestsKind,
  'keep-checks': keepChecksKind,
};

export function kindOf(guard: Guard): GuardKind<Guard> {
  return KINDS[guard.kind];
}

export async function judge(id: string, guard: Guard, effects: Effects): Promise<Finding[]> {
  if (guard.mode === 'off') return [];
  const kind = kindOf(guard);
  return (await kind.judge(guard, effects)).map(({ path = null, line = null, message, fix }) => {
    return { source: id, path, line, message, fix: guard.fix ?? fix ?? kind.defaultFix };
  });
}

/** False wherever it cannot be told, so that a doubtful change waits for a person. */
export function isAsStrict(next: Guard, accepted: Guard): boolean {
  if (accepted.mode === 'off') return true;
  const keepsMode = MODES.indexOf(next.mode) >= MODES.indexOf(accepted.mode);
  return keepsMode && next.kind === accepted.kind && kindOf(next).covers(next, accepted);
}
