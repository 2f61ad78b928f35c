// A step that may change files: its agent works, and then its loop runs. Its artefact is the agent's report.
import path from 'node:path';
import { replaceFile } from '../../project/replace-file';
import { readText } from '../../project/text-file';
import type { LoopStep } from '../definitions/loop-schema';
import { callAgent } from '../engine/call-agent';
import { Halt, type StepContext, type StepEnd } from '../engine/context';
import { bullets, composePrompt } from '../engine/prompt';
import { runStep } from '../engine/step-runners';
import { describeRound, RULES } from '../loops/round-prompt';
import type { Artefacts } from './artefacts';
import { ownParts } from './draft';
import type { Stage } from './stage-schema';

const REPORT = 'End with a short report of what you changed, and of what you left undone. Later steps see only that.';

/** Without a loop of its own, the guards still judge the step, and its agent may mend what they find. */
const GUARDS_ONLY = {
  kind: 'convergence',
  maxIterations: 3,
  checks: [],
  fixPrompt: '',
  onExhausted: '',
  reflexionEnabled: false,
} satisfies Partial<LoopStep>;

/** Undefined where the step has its artefact. */
export async function changeFiles(context: StepContext<Stage>, artefacts: Artefacts): Promise<StepEnd | undefined> {
  const { step, run, visit } = context;
  const { id, description, tools, timeoutMs, skills, instructions, guardrails } = step;
  // The record has only the ends of a message.
  const reportFile = path.join(context.folder, 'calls', `${run.visits.length}-report.md`);
  if (step.prompt && readText(reportFile) === null) {
    const prompt = await composePrompt(context, [
      ...ownParts(context),
      { title: 'Rules', text: bullets([...RULES, REPORT]) },
    ]);
    const work = await callAgent(context, { round: 0, role: 'write', prompt });
    // Checks that were green before would call half of the work done.
    if (work.ending !== 'done') throw new Halt('blocked', `The agent of "${id}" did not finish.`);
    await replaceFile(reportFile, work.message, { fsync: false });
  }

  const loop = { ...(step.loop ?? GUARDS_ONLY), id, description, tools, timeoutMs, skills, instructions, guardrails };
  const mayDropFeatures = run.flow.steps.some(
    (each) => each.kind === 'stage' && each.prompt && each.tools !== 'read-only',
  );
  const end = await runStep({ ...context, mayDropFeatures, step: loop });
  if (end.state !== 'converged') return end;

  if (!step.loop && !run.flow.path) context.note('The project has no check, so none was run on this change.');
  const [last, mended] = [visit.rounds.at(-1), visit.calls.findLast(({ role }) => role === 'work')];
  const checked = step.loop
    ? (end.reason ?? (last && `Round ${last.number}: ${describeRound(last)}`))
    : 'No check was run.';
  const text = [readText(reportFile), mended?.message, checked].filter((each) => each?.trim()).join('\n\n');
  await artefacts.add({ artefact: step.writes, step: id, visit: run.visits.length - 1, by: 'agent' }, text);
  await artefacts.save();
  return undefined;
}
