import type { Config } from '../config/read-config';
import type { HistoryEvent } from '../history/history';
import type { MissLog } from '../misses/read-log';
import type { Harness } from '../rules/harness';
import type { SessionIndex } from '../sessions/session-index';

/** What proposals are drafted from. */
export interface Situation extends Harness {
  readonly config: Config;
  readonly log: MissLog;
  readonly events: readonly HistoryEvent[];
  readonly index: SessionIndex;
}

/** Works something out once for each situation, however many proposals need it. */
export function perSituation<Value extends object, Known extends object = Situation>(
  compute: (situation: Known) => Value,
) {
  const known = new WeakMap<Known, Value>();
  return (situation: Known): Value => {
    const value = known.get(situation) ?? compute(situation);
    known.set(situation, value);
    return value;
  };
}
