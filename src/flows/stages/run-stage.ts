import { counted, oneLine } from '../../project/wording';
import type { StepContext, StepEnd } from '../engine/context';
import { bullets } from '../engine/prompt';
import { Artefacts } from './artefacts';
import { changeFiles } from './change-files';
import { holdAtCheckpoint } from './checkpoint';
import { draft } from './draft';
import { handedOver } from './handed-over';
import { objectionsIn } from './read-artefact';
import { showPowers } from './show-powers';
import type { Stage } from './stage-schema';
import { returnIfNotTrivial, skipIfTrivial } from './trivial';

const SENT_BACK = 'The review objects';

/** A retry and a return are new visits, so a visit writes its artefact once and a resume finds it there. */
export async function runStage(context: StepContext<Stage>): Promise<StepEnd> {
  const artefacts = Artefacts.toChange(context.folder);
  await showPowers(context);
  const end =
    (await skipIfTrivial(context)) ??
    (await writeArtefact(context, artefacts)) ??
    (await returnIfNotTrivial(context)) ??
    (await holdAtCheckpoint(context, artefacts)) ??
    sendBack(context, artefacts);
  if (!end && context.step.remember) await (await import('./remember')).remember(context, artefacts);
  return end ?? { state: 'converged' };
}

async function writeArtefact(given: StepContext<Stage>, artefacts: Artefacts): Promise<StepEnd | undefined> {
  const { step, run } = given;
  const written = () => artefacts.versionsOf(step.writes).filter(({ visit }) => visit === run.visits.length - 1).length;
  if (written() >= step.drafts) return undefined;
  const context = { ...given, handed: await handedOver(given, artefacts) };
  if (step.tools !== 'read-only') return changeFiles(context, artefacts);
  while (written() < step.drafts) await draft(context, artefacts);
  return undefined;
}

function sendBack({ step, run, note }: StepContext<Stage>, artefacts: Artefacts): StepEnd | undefined {
  const objections = objectionsIn(artefacts.find(step.writes));
  if (!step.sendBack) for (const objection of objections) note(`In "${step.writes}": ${objection}`);
  if (!step.sendBack || objections.length === 0) return undefined;
  const { to, times, atLimit } = step.sendBack;
  const returns = run.visits.filter((visit) => visit.step === step.id && visit.reason?.startsWith(SENT_BACK)).length;
  if (returns < times) return { state: 'go-to', to, reason: `${SENT_BACK}:\n${bullets(objections)}` };
  const reason = `"${step.id}" still objects after ${counted(returns, 'return')} to "${to}": ${oneLine(objections.join(' '), 400)}`;
  if (atLimit === 'stop') return { state: 'exhausted', reason };
  note(reason);
  return undefined;
}
