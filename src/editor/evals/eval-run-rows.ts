// A run, its tasks, their arms and their trials.
import * as vscode from 'vscode';
import type { Verdict } from '../../evals/graders/grade';
import { describeRun, describeTrial } from '../../evals/results/blocks';
import { describeCount, ofTrials } from '../../evals/results/figures';
import type { Summary } from '../../evals/results/summary';
import { countOf, trialsByTaskAndArm } from '../../evals/results/tallies';
import type { Run, Trial } from '../../evals/runs/run';
import { outcomeOfTrial } from '../../evals/runs/slots';
import { dayOf } from '../../project/dates';
import { oneLine } from '../../project/wording';
import { describeCost } from '../../sessions/cost';
import { hover } from '../display/annotations';
import { coloured, FAILED, type Icon, PASSED } from '../display/row-icons';
import { details, type Row } from '../display/rows';
import type { Repository } from '../workspace/repository';

const TONES: Record<Summary['tone'], Icon> = { good: PASSED, bad: FAILED, neutral: ['dash'], unknown: ['question'] };
const STATES: Partial<Record<Run['state'], Icon>> = { live: ['loading~spin'], interrupted: ['debug-pause'] };
const OUTCOMES: Record<Verdict, Icon> = {
  pass: PASSED,
  fail: FAILED,
  error: ['warning', 'list.warningForeground'],
  pending: ['person'],
  unknown: ['person'],
};

export function runRow(repository: Repository, run: Run, summary: Summary): Row {
  const target = { repository, run: run.id };
  const { Collapsed, Expanded } = vscode.TreeItemCollapsibleState;
  const compared = run.arms.length === 2 && run.arms.map(({ label }) => label).join(' → ');
  return {
    id: run.id,
    label: oneLine(summary.headline),
    description: details(dayOf(new Date(run.startedAt)), compared, oneLine(run.agentName, 40)),
    tooltip: hover(summary.headline, summary.detail, describeRun(summary), ...summary.regressions, summary.caveats[0]),
    iconPath: coloured(...(STATES[run.state] ?? TONES[summary.tone])),
    command: { title: 'Show the Result', command: 'misslog.showEvalResult', arguments: [target] },
    contextValue: `eval-run-${run.state}`,
    target,
    collapsibleState: run.state === 'live' ? Expanded : Collapsed,
    children: () => taskRows(repository, run),
  };
}

function taskRows(repository: Repository, run: Run): Row[] {
  const { None, Collapsed, Expanded } = vscode.TreeItemCollapsibleState;
  const trialsOf = trialsByTaskAndArm(run);
  return run.tasks.map(({ name: task, holdout }) => {
    const arms = run.arms.map((arm) => ({ ...arm, trials: trialsOf(task, arm.name) }));
    return {
      label: oneLine(task),
      description: details(
        arms.length === 2 &&
          arms.some(({ trials }) => trials.length > 0) &&
          arms.map(({ trials }) => ofTrials(countOf(trials))).join(' → '),
        holdout && 'held out',
      ),
      iconPath: coloured('beaker'),
      collapsibleState: Collapsed,
      children: () =>
        arms.map(({ name, label, trials }) => ({
          id: `${name} ${trials.length > 0}`,
          label: oneLine(name),
          description: describeCount(countOf(trials)),
          tooltip: hover(name, label),
          collapsibleState: trials.length === 0 ? None : arms.length === 2 ? Expanded : Collapsed,
          children: () => trials.map((trial) => trialRow(repository, run, trial)),
        })),
    };
  });
}

function trialRow(repository: Repository, run: Run, trial: Trial): Row {
  const { task, arm, number, error, flags, grades, usage, ms, model } = trial;
  const target = { repository, run: run.id, slot: { task, arm, number } };
  return {
    label: `Trial ${number}`,
    description: oneLine(describeTrial(trial)),
    tooltip: hover(
      details(`Trial ${number}`, `${Math.round(ms / 1000)} s`, describeCost(usage), model),
      error,
      ...flags.map(({ detail }) => detail),
      ...grades.map(({ grader, verdict, answer, detail }) =>
        details(grader, verdict, answer && `a person: ${answer}`, detail),
      ),
    ),
    iconPath: coloured(...OUTCOMES[outcomeOfTrial(trial)]),
    command: { title: 'Open the Transcript', command: 'misslog.openTrialTranscript', arguments: [target] },
    contextValue: 'eval-trial',
    target,
  };
}
