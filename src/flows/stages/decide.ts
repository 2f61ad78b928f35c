import { signOfUnattended } from '../../lessons/quarantine';
import { MisslogError } from '../../project/errors';
import { whileLive } from '../../project/live';
import { type Project, requireTrust } from '../../project/project';
import { readText } from '../../project/text-file';
import { listed } from '../../project/wording';
import { recordSchema, type Run, type RunRecord } from '../runs/run';
import { readRun, runFolder, writeRun } from '../runs/store';
import { Artefacts, asArtefact, type Decided, type Version } from './artefacts';
import { readEdited } from './read-artefact';
import type { Stage } from './stage-schema';

/** An edit, a comment and a pick leave the checkpoint open. The others close it. */
export type Decision = { readonly comment?: string } & (
  | { readonly action: 'approve' | 'comment' | 'retry' | 'stop' }
  /** Without `text`, the checkpoint's file as the person has changed it. */
  | { readonly action: 'edit'; readonly text?: string }
  | { readonly action: 'pick'; readonly version: number }
  | { readonly action: 'send-back'; readonly to: string }
);

export interface Checkpoint {
  readonly step: Stage;
  readonly current: Version;
  /** What can be picked, the current one among them. */
  readonly versions: readonly Version[];
  /** The absolute path of the file to edit. */
  readonly file: string;
  /** The steps that the work can go back to. */
  readonly earlier: readonly string[];
}

/** Records a person's decision on a run that waits, which `resumeRun` then acts on. `stop` ends any unfinished run. */
export async function decide(project: Project, id: string, decision: Decision): Promise<Run> {
  requireTrust(project);
  // An agent that is only a command has no hooks to refuse it. A script in CI may decide.
  const sign = signOfUnattended();
  if (sign && sign !== 'CI')
    throw new MisslogError(`Only a person may decide, and ${sign} says that this is an agent.`);
  const folder = runFolder(project, id);
  const { state, canResume } = readRun(project, id);
  if (!canResume && state !== 'running') throw new MisslogError(`The run ${id} has ended as ${state}.`);
  await whileLive(project, folder, async () => {
    const run = recordSchema.parse(readRun(project, id));
    await recordDecision(run, Artefacts.toChange(folder), decision);
    if (decision.action !== 'stop') return;
    const [finishedAt, reason] = [new Date().toISOString(), reasonToStop(decision)];
    const visit = run.visits.at(-1);
    if (visit && !visit.finishedAt) Object.assign(visit, { state: 'blocked', reason, finishedAt });
    await writeRun(folder, { ...run, outcome: 'blocked', reason, finishedAt });
  });
  return readRun(project, id);
}

/** Undefined unless the run's last step has its artefact, and still needs a person's word on it. */
export function openCheckpoint(run: RunRecord, artefacts: Artefacts): Checkpoint | undefined {
  const [visit, index] = [run.visits.at(-1), run.visits.length - 1];
  const ids = run.flow.steps.map(({ id }) => id);
  const step = run.flow.steps.find(({ id }) => id === visit?.step);
  if (step?.kind !== 'stage' || !step.checkpoint || visit?.finishedAt || closingDecision(run, artefacts))
    return undefined;
  const [current, versions] = [artefacts.current(step.writes), artefacts.versionsOf(step.writes)];
  if (!current || versions.filter((each) => each.visit === index).length < step.drafts) return undefined;
  return {
    step,
    current,
    versions,
    file: artefacts.editableFile(step.writes),
    earlier: ids.slice(0, ids.indexOf(step.id)),
  };
}

export function closingDecision({ visits }: RunRecord, { decisions }: Artefacts): Decided | undefined {
  return decisions.find(
    ({ visit, action }) => visit === visits.length - 1 && !['edit', 'comment', 'pick'].includes(action),
  );
}

export function reasonToStop({ comment }: { readonly comment?: string }): string {
  return comment?.trim() ? `A person stopped it: ${comment.trim()}` : 'A person stopped it.';
}

/** Whatever the action, a change that the person made to the checkpoint's file is first taken as an edit. */
export async function recordDecision(run: RunRecord, artefacts: Artefacts, decision: Decision): Promise<void> {
  const checkpoint = openCheckpoint(run, artefacts);
  const comment = decision.comment?.trim() ? decision.comment.trim() : undefined;
  const step = checkpoint?.step.id ?? run.visits.at(-1)?.step ?? '';
  const stage = run.flow.steps.find(({ id }) => id === step);
  const place = { artefact: stage?.kind === 'stage' ? stage.writes : step, step, visit: run.visits.length - 1 };
  const record = (what: Omit<Decided, keyof typeof place | 'at'>) =>
    artefacts.decisions.push({ ...place, at: new Date().toISOString(), ...what });
  if (!checkpoint) {
    if (decision.action !== 'stop')
      throw new MisslogError('No checkpoint of this run is open. Resume the run to go on.');
    record({ action: 'stop', comment });
    return artefacts.save();
  }

  const saved = asArtefact(readText(checkpoint.file) ?? artefacts.textOf(checkpoint.current));
  let { current } = checkpoint;
  const edit = async (text: string, said?: string) => {
    if (text === artefacts.textOf(current)) return;
    const before = current.version;
    current = await artefacts.add({ ...place, by: 'person', ...readEdited(checkpoint.step, text, current) }, text);
    record({ action: 'edit', before, version: current.version, comment: said });
  };
  refuseIfWrong(checkpoint, decision, comment);
  // A file that was spoiled must not keep the person from replacing the work, or turning it down.
  const isOfFile = decision.action === 'edit' && decision.text === undefined;
  await edit(saved, isOfFile ? comment : undefined).catch((error: unknown) => {
    if (isOfFile || ['approve', 'comment'].includes(decision.action) || !(error instanceof MisslogError)) throw error;
  });
  if (decision.action === 'edit') {
    if (decision.text !== undefined) await edit(asArtefact(decision.text), comment);
    if (current === checkpoint.current) throw new MisslogError(`Nothing was changed in "${current.artefact}".`);
  } else if (decision.action === 'pick') {
    await artefacts.choose(artefacts.find(current.artefact, decision.version));
    const over = checkpoint.versions.map(({ version }) => version).filter((each) => each !== decision.version);
    record({ action: 'pick', version: decision.version, over, comment });
  } else {
    const to = decision.action === 'send-back' ? decision.to : undefined;
    record({ action: decision.action, version: current.version, to, comment });
  }
  await artefacts.save();
}

function refuseIfWrong({ step, versions, earlier }: Checkpoint, decision: Decision, comment?: string): void {
  if (decision.action === 'comment' && !comment) throw new MisslogError('A comment needs words.');
  if (decision.action === 'send-back' && !earlier.includes(decision.to)) {
    const choices = earlier.length > 0 ? `Choose ${listed(earlier, 'or')}.` : 'It is the first, so ask for a retry.';
    throw new MisslogError(`"${decision.to}" is no step before "${step.id}". ${choices}`);
  }
  if (decision.action !== 'pick') return;
  if (step.tools !== 'read-only')
    throw new MisslogError(
      `"${step.id}" changes files, and an earlier version of its report would not bring them back.`,
    );
  const numbers = versions.map(({ version }) => String(version));
  if (!numbers.includes(String(decision.version)))
    throw new MisslogError(
      `"${step.writes}" has no version ${decision.version} to pick. Choose ${listed(numbers, 'or')}.`,
    );
}
