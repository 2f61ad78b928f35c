// What a run has left behind.
import path from 'node:path';
import * as vscode from 'vscode';
import { aloneInTree } from '../../flows/engine/engine';
import { applyResult, isApplied, resultOf } from '../../flows/experiment/result';
import type { Run } from '../../flows/runs/run';
import { listRuns, readRun, runFolder } from '../../flows/runs/store';
import type { Version } from '../../flows/stages/artefacts';
import { planRestore } from '../../flows/tree/restore';
import { MisslogError } from '../../project/errors';
import { isFile } from '../../project/file-kind';
import { readText } from '../../project/text-file';
import type { CommandContext } from '../commands/command-context';
import { pick } from '../display/ask';
import { previewAndApply } from '../plans/preview-and-apply';
import { type ShownRun, showRun } from './live-runs';
import { chooseLoopRun } from './loop-choices';

export async function openRunTranscript(context: CommandContext): Promise<void> {
  const [{ run }, { repository, documents, file = '' }] = [runOf(context), context];
  const text = readText(path.join(runFolder(repository.project, run.id), file));
  if (text === null) throw new MisslogError('This call ended before it had a transcript.');
  await documents.show(`${run.id}/Transcript ${path.basename(file)}`, text);
}

export async function openArtefact(context: CommandContext): Promise<void> {
  const shown = runOf(context);
  const version = shown.artefacts.find(context.artefact ?? '', context.version);
  await vscode.window.showTextDocument(uriOf(context, shown, version));
}

/** The older one stands on the left. */
export async function compareArtefact(context: CommandContext): Promise<void> {
  const shown = runOf(context);
  const own = shown.artefacts.find(context.artefact ?? '', context.version);
  const distance = ({ version }: Version) => Math.abs(own.version - version);
  const items = shown.artefacts.versions
    .filter((each) => each.artefact === own.artefact && each !== own)
    .sort((a, b) => distance(a) - distance(b))
    .map((other) => ({ label: `Version ${other.version}`, description: other.step, other }));
  const title = `Compare version ${own.version} of ${own.artefact} with`;
  const { other } = (items.length > 1 ? await pick(items, { title }) : items[0]) ?? {};
  if (!other) return;
  const [older, newer] = other.version < own.version ? [other, own] : [own, other];
  const sides = [older, newer].map((version) => uriOf(context, shown, version));
  await vscode.commands.executeCommand(
    'vscode.diff',
    ...sides,
    `${own.artefact}: version ${older.version} ↔ ${newer.version}`,
  );
}

export async function applyExperiment(context: CommandContext): Promise<void> {
  const { repository, preview } = context;
  const { project } = repository;
  const planOf = (run: Run) => (run.state === 'running' ? undefined : resultOf(project, run.id, run)?.plan);
  const id =
    context.run ??
    (await chooseLoopRun('Experiments', listRuns(project).filter(planOf), 'No experiment has kept a change.'));
  if (id === undefined) return;
  const plan = planOf(readRun(project, id));
  if (!plan) throw new MisslogError('This run kept no change.');
  if (isApplied(project, plan)) await preview.show(plan.title, plan, { repository });
  else await previewAndApply(context, plan, [], () => aloneInTree(project, () => applyResult(project, plan)));
}

export async function restoreWork(context: CommandContext): Promise<void> {
  const whole = await planRestore(context.repository.project, runOf(context).run);
  const plan = { ...whole, edits: whole.edits.filter((edit) => (context.file ?? edit.path) === edit.path) };
  if (plan.edits.length > 0) await previewAndApply(context, plan, plan.notes);
  else context.messages.inform(['There is nothing to put back.', ...(plan.notes ?? [])].join(' '));
}

export async function compareDisplaced(context: CommandContext): Promise<void> {
  const [{ run }, { repository, documents, file = '' }] = [runOf(context), context];
  const copy = run.displaced.find((each) => each.path === file)?.copy;
  const text = copy === undefined ? null : readText(path.join(runFolder(repository.project, run.id), copy));
  if (text === null) throw new MisslogError(`The run has no copy of ${file}.`);
  const [kept, now] = [documents.uriOf(`${run.id}/kept/${file}`, text), repository.uriOf(file)];
  if (isFile(now.fsPath))
    await vscode.commands.executeCommand('vscode.diff', kept, now, `${path.basename(file)}: yours ↔ now`);
  else await vscode.window.showTextDocument(kept);
}

function runOf({ repository, run }: CommandContext): ShownRun {
  if (run === undefined) throw new MisslogError('Choose a run in the Runs view.');
  return showRun(repository.project, run);
}

function uriOf({ documents }: CommandContext, { run, artefacts }: ShownRun, version: Version): vscode.Uri {
  return documents.uriOf(`${run.id}/${version.artefact}, version ${version.version}.md`, artefacts.textOf(version));
}
