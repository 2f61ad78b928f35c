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
