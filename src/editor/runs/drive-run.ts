// A run that this window works on. It asks nothing meanwhile: at a checkpoint it comes to rest, and frees the tree.
import * as vscode from 'vscode';
import type { Surface } from '../../flows/engine/context';
import { isApplied, resultOf } from '../../flows/experiment/result';
import type { Run } from '../../flows/runs/run';
import { MisslogError } from '../../project/errors';
import { counted, oneLine } from '../../project/wording';
import type { CommandContext } from '../commands/command-context';
import { pick } from '../display/ask';
import { cancellable } from '../display/progress';
import type { Repository } from '../workspace/repository';
import { checkpointTarget } from './checkpoint-rows';
import { whileDriving } from './driven-runs';
import { showRun } from './live-runs';

export async function driveRun(
  context: CommandContext,
  name: string,
  work: (surface: Surface) => Promise<Run>,
): Promise<void> {
  const { repository } = context;
  const run = await whileDriving(repository, (cancelled) =>
    cancellable(name, ({ signal, onProgress }) =>
      work({
        signal: AbortSignal.any([signal, cancelled]),
        answersLater: true,
        onProgress: ({ step, text }) => onProgress(0, 1, step === name ? text : `${step}: ${text}`),
      }),
    ),
  );
  if (run) announce(context, run);
}

/** An agent sees only the disk, and what it writes there would conflict with unsaved edits. False where they stay. */
export async function saveFirst(repository: Repository): Promise<boolean> {
  const unsaved = vscode.workspace.textDocuments.filter(({ isDirty, uri }) => isDirty && repository.holds(uri));
  if (unsaved.length === 0) return true;
  const save = {
    icon: 'save-all',
    label: `Save ${counted(unsaved.length, 'file')} and go on`,
    detail: unsaved.map(({ uri }) => repository.pathOf(uri)).join(', '),
  };
  const options = { title: 'The agent cannot see unsaved changes', ignoreFocusOut: true };
  if (!(await pick([save], options))) return false;
  for (const document of unsaved)
    if (document.isDirty && !(await document.save()))
      throw new MisslogError(`${repository.pathOf(document.uri)} could not be saved, so nothing was run.`);
  return true;
}

/** It may have taken an hour, so nothing takes the focus from other work. */
function announce({ repository, messages }: CommandContext, run: Run): void {
  const { project } = repository;
  const [shown, { plan } = {}] = [showRun(project, run.id), resultOf(project, run.id, run)];
  const button = (command: string) => () =>
    vscode.commands.executeCommand(command, checkpointTarget(repository, shown));
  const isDisplaced = run.displaced.some(({ isSure }) => isSure);
  const sentences = [
    shown.checkpoint ? `"${shown.checkpoint.step.writes}" waits for you.` : `${run.flow.name}: ${run.state}.`,
    !shown.checkpoint && run.reason && oneLine(run.reason, 300),
    isDisplaced && 'The agent overwrote uncommitted work of yours, of which there is a copy.',
  ];
  messages.inform(sentences.filter(Boolean).join(' '), {
    ...(shown.checkpoint
      ? { Open: button('misslog.openCheckpoint') }
      : run.canResume && { Resume: button('misslog.resumeRun') }),
    ...(plan && !isApplied(project, plan) && { 'Review the Result': button('misslog.applyExperiment') }),
    ...(isDisplaced && { 'Restore Your Work': button('misslog.restoreWork') }),
    'Show Runs': () => vscode.commands.executeCommand('misslog.runs.focus'),
  });
}
