import { listFlows, readFlow } from '../flows/definitions/find-flows';
import type { FlowStep } from '../flows/definitions/flow';
import { loopIn } from '../flows/runs/loop-of';
import type { Run } from '../flows/runs/run';
import { listRuns } from '../flows/runs/store';
import { groupBy } from '../project/group-by';
import { orNothing } from '../project/or-nothing';
import type { Project } from '../project/project';
import { pathInProject } from './tool';

const LATEST_RUNS = 3;

export function loopsAnswer(project: Project): object {
  const runs = groupBy(listRuns(project), ({ flow }) => flow.name);
  const loops = listFlows(project)
    // A link may lead to a file outside the repository.
    .filter(({ path }) => path === undefined || orNothing(() => pathInProject(project, path)))
    .map(({ problems, ...listed }) => {
      const latestRuns = runs.get(listed.name)?.slice(0, LATEST_RUNS).map(runJson);
      if (problems.length > 0) return { ...listed, problem: problems.join('\n'), latestRuns };
      const { steps } = readFlow(project, listed.name);
      const own = listed.kind === 'flow' ? { steps: steps.map(stepJson) } : steps.map(loopJson)[0];
      return { ...listed, ...own, latestRuns };
    });
  return { total: loops.length, loops };
}

function stepJson(step: FlowStep): object {
  const handing = step.kind === 'stage' && { reads: step.reads, writes: step.writes, checkpoint: step.checkpoint };
  return { id: step.id, agent: step.agent, ...handing, ...loopJson(step) };
}

function loopJson(step: FlowStep): object | undefined {
  const loop = loopIn(step);
  return (
    loop && {
      maxIterations: loop.maxIterations,
      checks: loop.checks.map(({ name }) => name),
      metric: loop.kind === 'experiment' ? { name: loop.metric.name, direction: loop.metric.direction } : undefined,
    }
  );
}

function runJson({ id, startedAt, state, reason, visits }: Run): object {
  const rounds = visits.flatMap((visit) => visit.rounds).length;
  return { id, startedAt, state, reason, step: visits.at(-1)?.step, rounds };
}
