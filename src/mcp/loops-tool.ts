import { NO_INPUT, tool } from './tool';

export const loopsTool = tool({
  name: 'harness-loops',
  description:
    'Lists the loops and flows that "misslog run NAME" can run here, with their limits, checks, metrics, steps and latest runs, or why one cannot run. It starts none.',
  input: NO_INPUT,
  answer: async (_input, { project }) => (await import('./loops-answer')).loopsAnswer(project),
});
