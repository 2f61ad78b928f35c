import type { FlowStep, StepOf } from '../definitions/flow';
import type { StepContext, StepEnd, StepRunner } from './context';

const RUNNERS: { [Kind in FlowStep['kind']]: () => Promise<StepRunner<StepOf<Kind>>> } = {
  convergence: async () => (await import('../loops/convergence')).converge,
  workflow: async () => (await import('../loops/workflow')).workToRubric,
  stage: async () => (await import('../stages/run-stage')).runStage,
  experiment: async () => (await import('../experiment/experiment')).experiment,
};

export async function runStep(context: StepContext): Promise<StepEnd> {
  const runner = (await RUNNERS[context.step.kind]()) as StepRunner<FlowStep>;
  return runner(context);
}
