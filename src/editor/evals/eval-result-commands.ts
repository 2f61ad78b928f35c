import path from 'node:path';
import * as vscode from 'vscode';
import { resultMarkdown } from '../../evals/results/markdown';
import {
  agreementIn,
  answerQuestion,
  describeAgreement,
  materialFor,
  NO_CHANGE,
  queueOf,
} from '../../evals/results/queue';
import { summarise } from '../../evals/results/summary';
import type { Run } from '../../evals/runs/run';
import { listRuns, readRun, runFolder, trialFiles } from '../../evals/runs/store';
import { MisslogError } from '../../project/errors';
import { replaceFile } from '../../project/replace-file';
import { readText } from '../../project/text-file';
import { oneLine } from '../../project/wording';
import type { CommandContext } from '../commands/command-context';
import { pick } from '../display/ask';
import { BLIND } from './eval-rows';

export async function showEvalResult(context: CommandContext): Promise<void> {
  const { project } = context.repository;
  const runs = listRuns(project);
  if (runs.length === 0) throw new MisslogError('No eval has been run in this clone yet.');
  const id = context.run ?? (await chooseRun('Show the Result of an Eval', runs, runs));
  if (id === undefined) return;
  const [run, folder] = [readRun(project, id), runFolder(project, id)];
  const markdown = resultMarkdown(project, run, summarise(run, runs), folder);
  // The preview follows links only from a real file, and an untrusted folder is only read.
  const file = path.join(folder, 'result.md');
  if (!project.trusted) return context.documents.show(`${id}/result.md`, markdown);
  await replaceFile(file, markdown, { fsync: false });
  await vscode.commands.executeCommand('markdown.showPreview', vscode.Uri.file(file));
  await vscode.commands.executeCommand('markdown.preview.refresh');
}

export async function chooseRun(
  title: string,
  offered: readonly Run[],
  all: readonly Run[],
): Promise<string | undefined> {
  if (offered.length === 1) return offered[0]?.id;
  const items = offered.map((run) => {
    const { id, headline, detail } = summarise(run, all);
    return { id, label: headline, description: id, detail };
  });
  return (await pick(items, { title, matchOnDescription: true }))?.id;
}

export const openTrialTranscript = (context: CommandContext) => openTrial(context, 'transcript');
export const openTrialDiff = (context: CommandContext) => openTrial(context, 'diff');

async function openTrial({ repository, documents, run, slot }: CommandContext, kind: 'transcript' | 'diff') {
  if (run === undefined || !slot) throw new MisslogError('Choose a trial in the Runs view.');
  const file = trialFiles(repository.project, run, slot)[kind];
  const text = readText(file);
  if (text === null) throw new MisslogError(`This trial ended before it had a ${kind}.`);
  await documents.show(`${run}/${path.basename(file)}`, text || NO_CHANGE);
}

/** Goes through the queue until the person leaves it. */
export async function gradeTrials({ repository: { project }, documents, messages }: CommandContext): Promise<void> {
  const queue = queueOf(listRuns(project));
  for (const [index, { id, isNeeded }] of queue.entries()) {
    const { task, question, request, diff } = materialFor(project, id);
    // The pick covers the first four lines.
    const asked = [question, BLIND, '', `The request of ${oneLine(task)}:`, ...request.trim().split(/\r\n?|\n/)];
    await documents.show(
      `${id}/Trial to grade.diff`,
      `${asked.map((line) => `# ${line}`).join('\n')}\n\n${diff || NO_CHANGE}`,
    );
    const choices = [
      { icon: 'check', label: 'Yes', description: 'it passes', isYes: true },
      { icon: 'close', label: 'No', description: 'it fails', isYes: false },
      { icon: 'debug-step-over', label: 'Skip', isYes: undefined },
    ];
    const why = isNeeded
      ? 'The trial has no result without your answer.'
      : 'Optional: your answer checks the model grader.';
    const options = {
      title: question,
      placeHolder: `${index + 1} of ${queue.length}. ${why}`,
      ignoreFocusOut: true,
    };
    const chosen = await pick(choices, options);
    if (!chosen) break;
    if (chosen.isYes !== undefined) await answerQuestion(project, id, chosen.isYes);
  }
  const agreement = agreementIn(listRuns(project));
  const sentences = [
    queue.length === 0 && 'No question waits.',
    agreement.compared > 0 && describeAgreement(agreement),
  ];
  if (sentences.some(Boolean)) messages.inform(sentences.filter(Boolean).join(' '));
}
