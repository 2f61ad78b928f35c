import type { Outcome } from '../agents/formats/headless';
import type { Step, Usage } from '../agents/formats/transcript';
import { totalUsage } from '../sessions/digest';
import type { Ran } from './program';
import type { Work } from './worker';

const LONGEST = { stream: 200_000, reply: 200_000, result: 10_000 };
const SHOWN = new Set<Step['type']>(['reply', 'call', 'result', 'rejection', 'loaded', 'hook', 'place']);

/** What is kept of a run, within bounds. */
export function recordOf(
  prompt: string,
  { answer = '', usage = {}, steps }: Outcome & { steps: readonly Step[] },
  { stdout, stderr }: Ran,
): Pick<Work, 'message' | 'usage' | 'model' | 'output' | 'steps'> {
  const spent = steps.filter((step) => step.type === 'usage');
  const shown = steps.filter(({ type }) => SHOWN.has(type)).map(shortened);
  const lastReply = shown.findLast((step) => step.type === 'reply')?.text;
  return {
    message: lastReply?.trim() ?? bothEnds(answer, LONGEST.reply).trim(),
    usage: greater(totalUsage([usage]), totalUsage(new Map(spent.map((step) => [step.key, step])).values())),
    model: spent.findLast(({ model }) => model)?.model,
    output: [stdout, stderr].map((stream) => bothEnds(stream, LONGEST.stream)).join(''),
    steps: [{ type: 'prompt', text: prompt }, ...shown],
  };
}

/** The totals are missing from a run that was ended, and the steps may leave out a side request. */
function greater(totals: Usage, ofSteps: Usage): Usage {
  const entries = [...Object.entries(totals), ...Object.entries(ofSteps)] as [string, number][];
  return Object.fromEntries(entries.sort(([, a], [, b]) => a - b));
}

function shortened(step: Step): Step {
  if (step.type === 'reply') return { ...step, text: bothEnds(step.text, LONGEST.reply) };
  return step.type === 'result' ? { ...step, text: bothEnds(step.text, LONGEST.result), original: undefined } : step;
}

export function bothEnds(text: string, longest: number, gap = '[…]'): string {
  // A slice would keep the whole text in memory.
  return structuredClone(
    text.length > longest ? `${text.slice(0, longest / 2)}\n${gap}\n${text.slice(-longest / 2)}` : text,
  );
}
