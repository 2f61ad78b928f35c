import { stratifiedTest } from '../../statistics/exact-tests';
import { groupBy } from '../../project/group-by';
import { AFTER, type Run } from '../runs/run';
import { standingsOf } from '../tasks/standing';
import { type Comparison, isSignificant } from './comparisons';
import { twinsOf } from './conclusion';
import { ofTrials, pValue } from './figures';
import { talliesIn } from './standings';
import { countOf, trialsByTaskAndArm } from './tallies';

/**
 * One sentence for each regression: the tasks together did worse, one task did although others may hide it, or a
 * regression task failed every time. The last needs no other arm to pass, since a new model breaks both alike.
 */
export function regressionsOf(run: Run, earlier: readonly Run[], comparisons: readonly Comparison[]): string[] {
  const trialsOf = trialsByTaskAndArm(run);
  // Between arms that have the same files, any difference is chance.
  const alike = [AFTER, ...twinsOf(run)];
  const others = run.arms.map(({ name }) => name).filter((name) => !alike.includes(name));
  const past = groupBy(talliesIn(earlier, run.tasks), ({ name }) => name);
  const tasks = run.tasks.map(({ name }) => ({
    name,
    after: countOf(trialsOf(name, AFTER)),
    baselines: others.map((arm) => ({ name, arm, ...countOf(trialsOf(name, arm)) })),
  }));
  // Tarone's correction: a task whose trials all ended alike can raise no false alarm, so it is not counted.
  const tests = tasks.flatMap(({ after, baselines }) =>
    baselines.filter(({ passed, trials }) => (passed + after.passed) % (trials + after.trials) > 0),
  ).length;

  const ofTasks = tasks.flatMap(({ name, after, baselines }) => {
    const own = past.get(name) ?? [];
    const hasAlwaysPassed = [own, baselines, [...own, ...baselines]].some(
      (tallies) => standingsOf(tallies)[0]?.standing === 'regression',
    );
    if (hasAlwaysPassed && after.trials > 0 && after.passed === 0)
      return `${name} is a regression task, and passed ${ofTrials(after)} in "${AFTER}".`;
    const fell = baselines.find((other) => isSignificant(stratifiedTest([[other, after]]).lower * Math.max(tests, 1)));
    return fell ? `${name} passed ${ofTrials(fell)} in "${fell.arm}", and only ${ofTrials(after)} in "${AFTER}".` : [];
  });
  const together = comparisons
    .filter(({ arm, verdict }) => verdict === 'worse' && others.includes(arm))
    .map(({ arm, p }) => `The arm "${AFTER}" passed less often than "${arm}" (${pValue(p)}).`);
  return [...ofTasks, ...together];
}
