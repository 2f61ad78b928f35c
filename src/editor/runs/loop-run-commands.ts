import * as vscode from 'vscode';
import { describeFlow } from '../../flows/definitions/describe-flow';
import { readFlow } from '../../flows/definitions/find-flows';
import { resumeRun, startRun } from '../../flows/engine/engine';
import type { RunRecord, Settings } from '../../flows/runs/run';
import { listRuns } from '../../flows/runs/store';
import { MisslogError } from '../../project/errors';
import type { CommandContext } from '../commands/command-context';
import { askForCap, askForModel } from '../commands/model-and-cap';
import { type Choice, pick } from '../display/ask';
import { decideCheckpoint } from './checkpoint-commands';
import { driveRun, saveFirst } from './drive-run';
import { showRun } from './live-runs';
import { askForTask, chooseAgent, chooseFlow, chooseLoopRun } from './loop-choices';

type Proposed = Pick<RunRecord, 'flow' | 'task' | 'settings'>;

export async function runLoop(context: CommandContext): Promise<void> {
  const { repository } = context;
  const { project } = repository;
  const name = context.flow ?? (await chooseFlow(project));
  // The definition may be among the unsaved files.
  if (name === undefined || !(await saveFirst(repository))) return;
  const flow = readFlow(project, name);
  const agent = await chooseAgent(project, flow);
  const task = agent && (await askForTask(flow, context.text));
  const settings =
    agent && task !== undefined && (await agreedSettings(context, 'Run', { flow, task, settings: agent }));
  if (!settings || !(await saveFirst(repository))) return;
  if (JSON.stringify(readFlow(project, name)) !== JSON.stringify(flow))
    throw new MisslogError(`"${name}" has changed since it was shown, so nothing was run.`);
  void vscode.commands.executeCommand('misslog.runs.focus');
  await driveRun(context, name, (surface) => startRun(project, { ...settings, name, task }, surface));
}

export async function resumeLoop(context: CommandContext): Promise<void> {
  const { repository } = context;
  const { project } = repository;
  const open = listRuns(project).filter(({ canResume }) => canResume);
  const id = context.run ?? (await chooseLoopRun('Resume a Run', open, 'No run can be resumed in this working tree.'));
  if (id === undefined) return;
  const { run, checkpoint } = showRun(project, id);
  if (checkpoint) return decideCheckpoint({ ...context, run: id });
  const settings = await agreedSettings(context, 'Resume', run);
  if (settings && (await saveFirst(repository)))
    await driveRun(context, run.flow.name, (surface) => resumeRun(project, id, surface, settings));
}

/** Shows what will run, until the person agrees or backs out. */
async function agreedSettings(
  context: CommandContext,
  verb: 'Run' | 'Resume',
  proposed: Proposed,
): Promise<Settings | undefined> {
  const { flow, settings } = proposed;
  const { model, maxCost, allTools } = settings;
  await context.documents.show(`${context.repository.name}/What will run.md`, describeFlow(proposed));
  const cap = maxCost?.toString();
  // A resume can replace these two, and cannot take them away.
  const kept = verb === 'Resume' ? settings : {};
  const items: (Choice & { change?: () => Settings | Promise<Settings> })[] = [
    { icon: 'play', label: `${verb} ${flow.name}` },
    {
      label: 'Pin the model…',
      description: model ?? 'not pinned',
      change: async () => ({ model: (await askForModel(model)) ?? kept.model }),
    },
    {
      label: 'Cap the cost…',
      description: cap ?? 'no cap',
      change: async () => ({ maxCost: (await askForCap(cap)) ?? kept.maxCost }),
    },
    {
      label: allTools ? 'Do not allow every tool' : 'Allow every tool, in a sandbox',
      change: () => ({ allTools: !allTools }),
    },
  ];
  const chosen = await pick(items, { title: `${verb} it?`, ignoreFocusOut: true });
  if (!chosen?.change) return chosen && settings;
  return agreedSettings(context, verb, { ...proposed, settings: { ...settings, ...(await chosen.change()) } });
}
