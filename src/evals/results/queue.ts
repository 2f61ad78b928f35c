// What a person is asked. Nothing in a question tells its arm or what a model answered, and nor does their order.
import { utimesSync } from 'node:fs';
import { MisslogError } from '../../project/errors';
import { type Project, requireTrust } from '../../project/project';
import { recordFile } from '../../project/run-folders';
import { sha256 } from '../../project/sha256';
import { readText } from '../../project/text-file';
import { counted, percent } from '../../project/wording';
import { type Tally, wilsonInterval } from '../../statistics/proportions';
import type { Grade } from '../graders/grade';
import type { Run, Trial } from '../runs/run';
import { outcomeOfTrial, slotKey } from '../runs/slots';
import { listRuns, runFolder, trialFiles, writeTrial } from '../runs/store';
import { distinctRuns } from '../runs/distinct-runs';
import { readTasks } from '../tasks/read-tasks';
import { range } from './figures';

export const NO_CHANGE = 'The agent changed nothing.';

export interface Question {
  readonly id: string;
  readonly task: string;
  readonly question: string;
  /** The trial has no result without it. The others are answered to check a model. */
  readonly isNeeded: boolean;
}

export interface Agreement {
  readonly agreed: number;
  /** The questions that both a model and a person answered with yes or no. */
  readonly compared: number;
}

/** Those that are needed come first. */
export function queueOf(runs: readonly Run[]): Question[] {
  return askable(runs)
    .filter(({ grade }) => grade.answer === undefined)
    .flatMap(({ id, trial, grade }) => {
      const hasAnswered = grade.verdict === 'pass' || grade.verdict === 'fail';
      const isNeeded = !hasAnswered && outcomeOfTrial(trial) !== 'fail';
      return isNeeded || hasAnswered ? { id, task: trial.task, question: questionOf(grade), isNeeded } : [];
    })
    .sort((a, b) => Number(b.isNeeded) - Number(a.isNeeded) || (a.id < b.id ? -1 : 1));
}

/** What a person judges by. */
export function materialFor(
  project: Project,
  id: string,
): { task: string; question: string; request: string; diff: string } {
  const { run, trial, grade } = find(project, id);
  const { digest } = run.tasks.find(({ name }) => name === trial.task) ?? {};
  return {
    task: trial.task,
    question: questionOf(grade),
    request:
      readTasks(project).tasks.find((task) => task.digest === digest)?.request ??
      'The task has changed since this trial.',
    diff: readText(trialFiles(project, run.id, trial).diff) ?? '',
  };
}

/** A second answer replaces the first. */
export async function answerQuestion(project: Project, id: string, isYes: boolean): Promise<void> {
  requireTrust(project);
  const { withLock } = await import('../../project/lock');
  await withLock(project, 'eval-answer', async () => {
    const { run, trial, grade } = find(project, id);
    const grades = trial.grades.map((each): Grade =>
      each === grade ? { ...each, answer: isYes ? 'pass' : 'fail' } : each,
    );
    await writeTrial(project, run.id, { ...trial, grades });
    // The editor watches a run's record, and not each of its trials.
    utimesSync(recordFile(runFolder(project, run.id)), new Date(), new Date());
  });
}

export function agreementIn(runs: readonly Run[], isWanted: (grade: Grade) => boolean = () => true): Agreement {
  const both = runs
    .flatMap(({ trials }) => trials.flatMap(({ grades }) => grades))
    .filter((grade) => grade.answer && (grade.verdict === 'pass' || grade.verdict === 'fail') && isWanted(grade));
  return { agreed: both.filter(({ verdict, answer }) => verdict === answer).length, compared: both.length };
}

export function describeAgreement({ agreed, compared }: Agreement): string {
  if (compared === 0) return "No person has checked the model grader's answers yet.";
  const tally: Tally = { passed: agreed, trials: compared };
  const share = `${percent(agreed / compared)}, interval ${range(wilsonInterval(tally))}`;
  return `The model grader agreed with a person on ${agreed} of ${counted(compared, 'answer')} (${share}).`;
}

function askable(runs: readonly Run[]): { id: string; run: Run; trial: Trial; grade: Grade }[] {
  return distinctRuns(runs).flatMap((run) =>
    run.trials
      .filter(({ ending }) => ending === 'done')
      .flatMap((trial) =>
        trial.grades.flatMap((grade, index) =>
          grade.kind === 'person' || grade.kind === 'model'
            ? { id: sha256(`${run.id}${slotKey(trial)}${index}`).slice(0, 10), run, trial, grade }
            : [],
        ),
      ),
  );
}

function find(project: Project, id: string) {
  const found = askable(listRuns(project)).find((each) => each.id === id);
  if (!found) throw new MisslogError(`No trial has the question "${id}". "misslog eval queue" lists them.`);
  return found;
}

function questionOf({ kind, grader }: Grade): string {
  return grader.slice(`${kind}: `.length);
}
