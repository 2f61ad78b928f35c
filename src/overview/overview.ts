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
import type { HistoryEvent } from '../history/history';
import { HistoryReader } from '../history/history-reader';
import { type MissLog, readMissLog } from '../misses/read-log';
import { MisslogError } from '../project/errors';
import { distinctProblems, type Problem } from '../project/problem';
import type { Project } from '../project/project';
import { mechanismsOf, type Proposal, propose, ripeMisses, type Situation } from '../proposals/proposals';
import type { SessionIndex } from '../sessions/session-index';
import { agentsInUse } from '../setup/detect-agents';

/** A long hand-kept log may have hundreds of repeats. The rest come up as these are decided. */
const MAX_PROPOSALS = 50;

/** All that the views and the listing commands show about one project. */
export interface Overview extends Situation {
  readonly rules: InForce;
  readonly paused: Pause | undefined;
  readonly items: readonly TrackedItem[];
  readonly log: MissLog;
  readonly events: readonly HistoryEvent[];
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
    results,
    problems,
  };
}

/** The proposals that are due; or, for misses that a person names, one each whether due or not. */
export function proposalsOf(overview: Overview, missIds: readonly number[] = []): Promise<Proposal[]> {
  const { misses, problems } = overview.log;
  const named = missIds.map((id) => {
    const miss = misses.find((each) => each.id === id);
    if (!miss) throw new MisslogError(`There is no miss #${id} in the log.`);
    const [mechanism] = mechanismsOf(miss, overview.events, overview.config);
    if (mechanism) throw new MisslogError(`Miss #${id} already has a mechanism: ${mechanism}.`);
    return miss;
  });
  // A row cannot be cited or edited until a merge is mended.
  const due = problems.some((problem) => problem.repair)
    ? []
    : ripeMisses(misses, overview.events, overview.config).slice(0, MAX_PROPOSALS);
  return Promise.all((named.length > 0 ? named : due).map((miss) => propose(overview, miss)));
}

/** By its id, or by its miss's number alone. */
export async function findProposal(project: Project, id: string): Promise<Proposal> {
  const [, missId, digest] = /^#?(\d+)(-\w+)?$/.exec(id) ?? [];
  const [proposal] = missId ? await proposalsOf(await readOverview(project), [Number(missId)]) : [];
  if (!proposal) throw new MisslogError(`There is no proposal "${id}". "misslog propose" lists them.`);
  if (digest && proposal.id !== id)
    throw new MisslogError(`The proposal for #${missId} has changed since ${id}. Read it again.`);
  return proposal;
}
