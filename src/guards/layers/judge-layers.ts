import type { Effects } from '../../effects/effects';
import type { Violation } from '../kind';
import type { GuardOf } from '../schema';

export function judgeLayers(layers: GuardOf<'layers'>['layers'], effects: Effects): Promise<Violation[]> {
  return Promise.reject(new Error(`it cannot judge ${layers.length} layers in ${effects.changes.length} files yet`));
}
