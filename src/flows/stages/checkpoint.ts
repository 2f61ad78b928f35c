import { messageOf, MisslogError } from '../../project/errors';
import type { Question, StepContext, StepEnd } from '../engine/context';
import type { Artefacts } from './artefacts';
import {
  type Checkpoint,
  closingDecision,
  type Decision,
  openCheckpoint,
  reasonToStop,
  recordDecision,
} from './decide';
import type { Stage } from './stage-schema';

/** Undefined where the work goes on. `--yes` has no say here. */
export async function holdAtCheckpoint(
  context: StepContext<Stage>,
  artefacts: Artefacts,
): Promise<StepEnd | undefined> {
  const { run, step, signal } = context;
  for (let open; (open = openCheckpoint(run, artefacts));) {
    const answer = await context.ask?.(questionAt(open));
    signal.throwIfAborted();
    if (!answer && step.checkpoint === 'optional' && !context.answersLater) return undefined;
    if (!answer) return { state: 'waiting', reason: `"${step.writes}" needs a person's decision.` };
    const [action, detail = ''] = answer.choice.split(':');
    const decision = { action, comment: answer.text, version: Number(detail), to: detail } as Decision;
    await recordDecision(run, artefacts, decision).catch((error: unknown) => {
      if (!(error instanceof MisslogError)) throw error;
      context.progress(messageOf(error));
    });
  }
  const decided = closingDecision(run, artefacts);
  if (!decided || decided.action === 'approve') return undefined;
  if (decided.action === 'stop') return { state: 'blocked', reason: reasonToStop(decided) };
  const what = decided.to ? `sent the work back from "${step.id}"` : 'asked for another try';
  return {
    state: 'go-to',
    to: decided.to ?? step.id,
    reason: `A person ${what}${decided.comment ? `: ${decided.comment}` : '.'}`,
  };
}

function questionAt({ step, current, versions, file, earlier }: Checkpoint): Question {
  const failed = (current.gates ?? []).filter(({ verdict }) => verdict === 'fail').map(({ gate }) => ` ${gate} fails.`);
  return {
    title: `"${step.writes}", version ${current.version}, from the step "${step.id}".${failed.join('')}`,
    files: [file],
    choices: [
      { id: 'approve', label: 'Approve' },
      { id: 'edit', label: 'Edit', edits: file },
      { id: 'comment', label: 'Comment', asks: 'What should the next steps know?' },
      { id: 'retry', label: 'Ask for a retry', asks: 'What should be different?' },
      ...(step.tools === 'read-only' ? versions : [])
        .filter((each) => each !== current)
        .map(({ version }) => ({ id: `pick:${version}`, label: `Pick version ${version}` })),
      ...earlier.map((id) => ({
        id: `send-back:${id}`,
        label: `Send back to ${id}`,
        asks: 'What should be different?',
      })),
      { id: 'stop', label: 'Stop the run', asks: 'Why? You may leave this empty.' },
    ],
  };
}
