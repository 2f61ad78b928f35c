import type { Effects } from '../../effects/effects';
import type { Violation } from '../kind';

export function judgeChecks(effects: Effects): Promise<Violation[]> {
  return Promise.reject(new Error(`it cannot judge ${effects.changes.length} files yet`));
}
