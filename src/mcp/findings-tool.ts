import { type CheckResult, isResultOf, readResult } from '../checks/results';
import { findingsOf } from '../checks/run-check';
import { describePause, readPause } from '../config/pause';
import { readConfig } from '../config/read-config';
import { readFreshRules } from '../gate/fresh-rules';
import { changesSince, judgeChanges } from '../gate/judge-change';
import { fingerprintOf, readTree } from '../project/tree';
import { NO_INPUT, tool } from './tool';

export const findingsTool = tool({
  name: 'current-findings',
  description:
    "Lists what is wrong now: the guards' findings on the uncommitted changes, and each check's stored result. It runs no check, so a result may be stale.",
  input: NO_INPUT,
  comparesFiles: true,
  async answer(_input, { project }) {
    const { rules, flaw } = readFreshRules(project);
    const [changes, tree] = project.gitDir ? await Promise.all([changesSince(project, 'HEAD'), readTree(project)]) : [];
    const { rulings, unchecked } = await judgeChanges(project, rules.guards, changes ?? []);

    // A person may have run a check by hand that has yet to be accepted.
    const defined = [...rules.checks, ...readConfig(project).checks];
    const results = [...new Set(defined.map(([id]) => id))].map((id) => {
      const result = readResult(project, id);
      const isOwn = result && defined.some(([each, check]) => each === id && isResultOf(check, result));
      return { id, result: isOwn ? result : undefined };
    });
    const isStale = (result: CheckResult) =>
      result.tree && tree ? fingerprintOf(result.tree) !== fingerprintOf(tree) : null;
    const ofChecks = results.flatMap(({ id, result }) =>
      result && !result.accepted ? findingsOf(id, result).map((found) => ({ ...found, stale: isStale(result) })) : [],
    );
    const paused = readPause(project);
    return {
      total: rulings.length + ofChecks.length,
      findings: [...rulings, ...ofChecks],
      checks: results.map(({ id, result }) => ({
        id,
        status: result?.status ?? 'not run',
        ...(result && { ranAt: new Date(result.startedAt).toISOString(), stale: isStale(result) }),
        acceptedByUser: result?.accepted ? true : undefined,
      })),
      unchecked: [
        ...unchecked,
        ...(changes ? [] : ['guards need a git repository']),
        ...(paused ? [`guards and checks are ${describePause(paused)}`] : []),
        ...(flaw ? [flaw] : []),
      ],
    };
  },
});
