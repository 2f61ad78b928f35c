import { type CheckResult, readResult } from '../checks/results';
import { readAccepted } from '../config/accepted';
import { type InForce, inForce } from '../config/in-force';
import { type Pause, readPause } from '../config/pause';
import { readConfig } from '../config/read-config';
import { configItems } from '../harness/config-items';
import { type Item, ITEM_KINDS } from '../harness/item';
import { scanHarness } from '../harness/scan';
import { type TrackedItem, withTrackRecord } from '../harness/track-record';
import { usesFinder } from '../harness/uses';
import { HistoryReader } from '../history/history-reader';
import { readMissLog } from '../misses/read-log';
import { distinctProblems, type Problem } from '../project/problem';
import type { Project } from '../project/project';
import type { Situation } from '../proposals/situation';
import { SessionIndex } from '../sessions/session-index';
import { agentsInUse } from '../config/detect-agents';

/** All that the views and the listing commands show about one project. */
export interface Overview extends Situation {
  readonly rules: InForce;
  readonly paused: Pause | undefined;
  readonly items: readonly TrackedItem[];
  readonly results: ReadonlyMap<string, CheckResult>;
  readonly problems: readonly Problem[];
}

/** A caller that stays open passes what it already has. Without an index, sessions add no hits. */
export async function readOverview(
  project: Project,
  scanned: Promise<readonly Item[]> = scanHarness(project),
  history = new HistoryReader(project),
  index?: SessionIndex | Promise<SessionIndex>,
): Promise<Overview> {
  const [files, events, sessions] = await Promise.all([scanned, history.read(), index]);
  const config = readConfig(project);
  const rules = inForce(config, readAccepted(project));
  const log = readMissLog(project, config.log);
  const all = [...configItems(project, config, rules), ...files];
  const items = withTrackRecord(
    ITEM_KINDS.flatMap((kind) => all.filter((item) => item.kind === kind)),
    log.misses,
    events,
    sessions && (await usesFinder(project.root, sessions.summaries)),
  );
  const results = new Map(
    [...new Map([...config.checks, ...rules.checks])].flatMap(([id, check]) => {
      const result = readResult(project, id);
      const isCurrent = result && [check.run, config.checks.get(id)?.run].includes(result.run);
      return isCurrent ? [[id, result] as const] : [];
    }),
  );
  const problems = distinctProblems([...items.flatMap((item) => item.problems), ...log.problems]);
  return {
    project,
    config,
    agents: agentsInUse(project, config),
    rules,
    paused: readPause(project),
    items,
    log,
    events,
    index: sessions ?? new SessionIndex(project),
    results,
    problems,
  };
}
