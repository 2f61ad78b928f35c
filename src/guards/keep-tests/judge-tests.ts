import type { Effects } from '../../effects/effects';
import type { Violation } from '../kind';

export function judgeTests(effects: Effects): Promise<Violation[]> {
  return Promise.reject(new Error(`it cannot judge ${effects.changes.length} files yet`));
}
