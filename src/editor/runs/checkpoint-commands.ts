import * as vscode from 'vscode';
import { resumeRun } from '../../flows/engine/engine';
import { listRuns } from '../../flows/runs/store';
import { type Action, leavesOpen } from '../../flows/stages/actions';
import { type Checkpoint, decide, type Decision } from '../../flows/stages/decide';
import { MisslogError } from '../../project/errors';
import type { CommandContext } from '../commands/command-context';
import { askText, pick } from '../display/ask';
import type { Repository } from '../workspace/repository';
import { choicesAt } from './checkpoint-rows';
import { driveRun, saveFirst } from './drive-run';
import { showRun } from './live-runs';
import { chooseLoopRun } from './loop-choices';

export async function showCheckpoint(context: CommandContext): Promise<void> {
  const [, checkpoint] = (await waitingAt(context)) ?? [];
  if (checkpoint) await open(context.repository, checkpoint);
}

export function approveCheckpoint(context: CommandContext): Promise<void> {
  return decideCheckpoint({ ...context, action: 'approve' });
}

export async function decideCheckpoint(context: CommandContext): Promise<void> {
  const { repository, messages } = context;
  const [run, checkpoint] = (await waitingAt(context)) ?? [];
  if (run === undefined || !checkpoint) return;
  const { artefact, version } = checkpoint.current;
  const title = `${artefact}, version ${version}`;
  const options = { title, placeHolder: 'What you edit in the file counts too', ignoreFocusOut: true };
  if (!context.action) await open(repository, checkpoint);
  const action = context.action ?? (await pick(choicesAt(checkpoint), options))?.action;
  const decision = action && (await completed(action, checkpoint, title));
  if (!decision) return;

  // The questions may have stood open for hours.
  await waitingAt({ ...context, run, artefact, version: context.version ?? version });
  const uri = repository.uriOf(checkpoint.file);
  const edited = vscode.workspace.textDocuments.find((each) => each.isDirty && each.uri.fsPath === uri.fsPath);
  if (edited && !(await edited.save()))
    throw new MisslogError(`Your edit of "${artefact}" could not be saved, so nothing was decided.`);
  const staysOpen = leavesOpen(action);
  if (!staysOpen && action !== 'stop' && !(await saveFirst(repository))) return;
  await decide(repository.project, run, decision);
  if (staysOpen) {
    messages.mention(
      action === 'pick' ? 'Picked. Approve it to go on.' : 'The next steps will be told. Approve it to go on.',
    );
    return;
  }
  const tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs);
  await vscode.window.tabGroups.close(
    tabs.filter(({ input }) => input instanceof vscode.TabInputText && input.uri.fsPath === uri.fsPath),
  );
  if (action !== 'stop')
    await driveRun(context, showRun(repository.project, run).run.flow.name, (surface) =>
      resumeRun(repository.project, run, surface),
    );
}

/** For a run that was interrupted, and that nobody wants to resume. */
export async function stopRun(context: CommandContext): Promise<void> {
  const { project } = context.repository;
  const run =
    context.run ??
    (await chooseLoopRun(
      'Stop a Run',
      listRuns(project).filter(({ canResume }) => canResume),
      'No run is unfinished.',
    ));
  const decision = run && (await withComment('stop', 'Stop the Run'));
  if (run && decision) await decide(project, run, decision);
}

async function waitingAt({
  repository: { project },
  run: given,
  artefact,
  version,
}: CommandContext): Promise<[string, Checkpoint] | undefined> {
  const waiting = () => listRuns(project).filter(({ id, canResume }) => canResume && showRun(project, id).checkpoint);
  const run = given ?? (await chooseLoopRun('Checkpoints', waiting(), 'No checkpoint waits.'));
  if (run === undefined) return undefined;
  const { checkpoint } = showRun(project, run);
  if (!checkpoint) throw new MisslogError('That checkpoint no longer waits.');
  const { current } = checkpoint;
  if ((artefact ?? current.artefact) !== current.artefact || (version ?? current.version) !== current.version)
    throw new MisslogError(
      `The run has moved on to version ${current.version} of "${current.artefact}". Read that first.`,
    );
  return [run, checkpoint];
}

/** Not `showTextDocument`, which keeps the text after its tab closes, and would first show the version before. */
async function open(repository: Repository, { file }: Checkpoint): Promise<void> {
  await vscode.commands.executeCommand('vscode.open', repository.uriOf(file), { preview: false });
}

async function completed(
  action: Action,
  { versions, current, earlier }: Checkpoint,
  title: string,
): Promise<Decision | undefined> {
  const options = { title, ignoreFocusOut: true };
  if (action === 'approve') return { action };
  if (action === 'pick') {
    const items = versions
      .toSorted((a, b) => Number(a === current) - Number(b === current))
      .map((each) => ({
        label: `Version ${each.version}`,
        description: each === current ? 'current' : undefined,
        version: each.version,
      }));
    const chosen = await pick(items, { ...options, placeHolder: 'Which version goes on?' });
    return chosen && { action, version: chosen.version };
  }
  if (action !== 'send-back') return withComment(action, title);
  const steps = earlier.toReversed().map((to) => ({ label: to, to }));
  const chosen = steps.length > 1 ? await pick(steps, { ...options, placeHolder: 'Back to which step?' }) : steps[0];
  const said = chosen && (await withComment(action, `Send Back to "${chosen.to}"`));
  return said && { ...said, to: chosen.to };
}

async function withComment<Given extends Action>(action: Given, title: string) {
  const prompts: Partial<Record<Action, string>> = {
    comment: 'What should the next steps know?',
    stop: 'Why? You may leave this empty.',
  };
  const comment = await askText({
    title,
    prompt: prompts[action] ?? 'What should be different?',
    ignoreFocusOut: true,
  });
  return comment === undefined ? undefined : { action, comment };
}
