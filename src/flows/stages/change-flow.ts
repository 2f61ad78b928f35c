import type { Project } from '../../project/project';
import { checksOfChange } from '../definitions/built-in-loops';

const STANDARDS =
  "The project's own standards, in its steering and its contributing and architecture documents, outrank this step's text.";

const reading = (id: string, reads: string[], writes: string, prompt: string) => ({
  id,
  tools: 'read-only',
  reads,
  writes,
  prompt,
});

export const CHANGE_FLOW = {
  name: 'change',
  description: 'Take a change from an impact map and a brief to reviewed code.',
  /** What a flow's file would hold. */
  json(project: Project): object {
    const checks = checksOfChange(project);
    const steps = [
      {
        ...reading(
          'understand',
          ['impact'],
          'understanding',
          'Read the code that the task is about, starting from the impact map. Say which files must change, what depends on them, ' +
            'which tests cover them, which lessons and misses apply, and what is unclear. Do not design yet.',
        ),
        ifTrivial: 'implement',
      },
      {
        ...reading(
          'architect',
          ['understanding', 'impact'],
          'brief',
          'Write a brief of at most a page for the smallest design that does the whole task: the files to change and to create, ' +
            'the interfaces, what must not change, your assumptions, and how to tell that it is done.',
        ),
        gates: true,
        checkpoint: true,
      },
      {
        ...reading(
          'architect-challenge',
          ['understanding', 'brief'],
          'challenge',
          'Try to break the brief. Test its assumptions against the code, and look for a missed caller, a missed case or a simpler way. ' +
            'What a person has decided stands.',
        ),
        sendBack: { to: 'architect', times: 1, atLimit: 'go-on' },
      },
      {
        id: 'implement',
        reads: ['understanding', 'brief', 'challenge'],
        writes: 'implementation',
        prompt:
          'Make the change, with its tests, and nothing unrelated. Follow the brief if there is one, and say where you had to depart from it.',
        ...(checks.length > 0 && { loop: { maxIterations: 5, checks } }),
      },
      {
        ...reading(
          'review-breadth',
          ['brief', 'implementation', 'diff'],
          'breadth-review',
          'Review all of the diff: is the task done, and is it right for bad input and failures, safe, tested and documented? ' +
            'The report is a claim. Go by the files.',
        ),
        sendBack: { to: 'implement', times: 2 },
      },
      {
        ...reading(
          'review-depth',
          ['diff', 'brief', 'impact'],
          'depth-review',
          'Review the structure of the change. Follow it into its callers and the data that it touches, and hold it against the brief. ' +
            'Judge the gates on the code as it is now.',
        ),
        gates: true,
        sendBack: { to: 'implement', times: 2 },
      },
      {
        ...reading(
          'feedback',
          ['brief', 'challenge', 'implementation', 'breadth-review', 'depth-review', 'diff'],
          'feedback',
          'Write three sections. "## Verdicts": for each finding, whether it was fixed, stands or was wrong. ' +
            '"## Brief": the whole brief, brought up to date with what was built. ' +
            '"## Lessons": a list of up to three facts, a sentence each, that would save the next change time and that the code does not show. It may be empty.',
        ),
        checkpoint: 'optional',
        remember: true,
      },
    ];
    return {
      description: this.description,
      needsTask: true,
      steps: steps.map((step) => ({ ...step, guardrails: [STANDARDS] })),
    };
  },
};
