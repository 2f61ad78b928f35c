// A run of a loop or a flow, what it has left for the person, and its steps.
import path from 'node:path';
import { isApplied, resultOf } from '../../flows/experiment/result';
import type { Displaced, Run, Visit } from '../../flows/runs/run';
import { runFolder } from '../../flows/runs/store';
import { dayOf } from '../../project/dates';
import { counted, oneLine } from '../../project/wording';
import { describeCost } from '../../sessions/cost';
import { hover } from '../display/annotations';
import { coloured, FAILED, type Icon, PASSED } from '../display/row-icons';
import { details, parent, type Row } from '../display/rows';
import type { Repository } from '../workspace/repository';
import { artefactRows } from './artefact-rows';
import { isDrivenHere } from './driven-runs';
import type { ShownRun } from './live-runs';
import { roundRows } from './loop-round-rows';

const WARNING = ['warning', 'list.warningForeground'] as const;
const STATES: Record<Run['state'] | 'go-to', Icon> = {
  converged: PASSED,
  exhausted: FAILED,
  stuck: FAILED,
  blocked: ['circle-slash', 'testing.iconFailed'],
  waiting: ['person', 'list.warningForeground'],
  running: ['loading~spin'],
  interrupted: ['debug-pause'],
  'go-to': ['reply'],
};

export function loopRunRow(repository: Repository, shown: ShownRun, isLatest: boolean): Row {
  const { id, flow, state, task, reason, startedAt, visits, usage, notes, canResume, displaced } = shown.run;
  const [isLive, last] = [state === 'running', visits.at(-1)];
  const rounds = visits.flatMap((visit) => visit.rounds).length;
  const course = flow.steps.length === 1 ? rounds > 0 && counted(rounds, 'round') : state !== 'converged' && last?.step;
  const isStopped = shown.artefacts.decisions.at(-1)?.action === 'stop';
  const hasFailed = state === 'stuck' || state === 'exhausted';
  const left = leftRows(repository, shown.run);
  const children = () => [
    ...left,
    ...(reason && state !== 'waiting' ? [noteRow(reason)] : []),
    ...(flow.steps.length === 1 && last && visits.length === 1
      ? insideOf(repository, shown, last)
      : stepRows(repository, shown)),
    ...notes.map(noteRow),
  ];
  return {
    id,
    label: oneLine(task ? `${flow.name}: ${task}` : flow.name, 40),
    description: details(
      isStopped ? 'stopped by you' : state,
      course,
      displaced.length > 0 && 'displaced your work',
      dayOf(new Date(startedAt)),
    ),
    tooltip: hover(`${flow.name}: ${state}`, task, reason, details(id, describeCost(usage))),
    iconPath: isStopped ? coloured('debug-stop', 'disabledForeground') : coloured(...STATES[state]),
    contextValue: `loop-run${isLive && isDrivenHere(repository) ? '-here' : canResume ? '-resumable' : ''}`,
    target: { repository, run: id },
    ...parent(children, isLive || (isLatest && (left.length > 0 || hasFailed))),
  };
}

/** Each time that a step was entered, and then those that are still to come. */
function stepRows(repository: Repository, shown: ShownRun): Row[] {
  const { flow, visits, state: ofRun, finishedAt } = shown.run;
  const entered = visits.map((visit): Row => {
    const { step, state = ofRun, to, reason, rounds } = visit;
    const turn = to === step ? 'tried again' : `went to ${to}`;
    return {
      label: oneLine(step),
      description: details(
        state === 'go-to' ? turn : state !== 'converged' && state,
        rounds.length > 0 && counted(rounds.length, 'round'),
      ),
      tooltip: hover(step, flow.steps.find(({ id }) => id === step)?.description, reason),
      iconPath: coloured(...STATES[state]),
      ...parent(() => insideOf(repository, shown, visit), !visit.finishedAt),
    };
  });
  const next = flow.steps.findIndex(({ id }) => id === visits.at(-1)?.step) + 1;
  const toCome = (finishedAt ? [] : flow.steps.slice(next)).map(({ id }) => ({
    id: `next ${id}`,
    label: oneLine(id),
    iconPath: coloured('circle-large-outline', 'disabledForeground'),
  }));
  return [...entered, ...toCome];
}

function insideOf(repository: Repository, shown: ShownRun, visit: Visit): Row[] {
  return [
    ...artefactRows(repository, shown, shown.run.visits.indexOf(visit)),
    ...roundRows(repository, shown.run, visit),
  ];
}

/** An experiment's result, and the person's work that is no longer in its file. */
function leftRows(repository: Repository, run: Run): Row[] {
  const { project } = repository;
  const { metric, plan } = (run.state === 'running' ? undefined : resultOf(project, run.id, run)) ?? {};
  const rows = run.displaced.map((each) => displacedRow(repository, run, each));
  if (!metric || !plan) return rows;
  const [target, applied] = [{ repository, run: run.id }, isApplied(project, plan)];
  const result = {
    label: `${oneLine(metric.name)}: ${metric.baseline} → ${metric.best}`,
    description: details(counted(plan.edits.length, 'file'), applied ? 'applied' : 'not applied yet'),
    iconPath: coloured('diff-multiple'),
    command: { title: 'Review the Result', command: 'misslog.applyExperiment', arguments: [target] },
    contextValue: applied ? undefined : 'loop-result',
    target,
  };
  return [result, ...rows];
}

function displacedRow(repository: Repository, run: Run, { path: file, copy, isSure }: Displaced): Row {
  const what = isSure ? 'the agent overwrote your work' : 'a change was made and taken back';
  const target = { repository, run: run.id, file };
  return {
    label: oneLine(file),
    description: what,
    tooltip: hover(file, `A copy is in ${path.join(runFolder(repository.project, run.id), copy)}`),
    iconPath: coloured(...WARNING),
    command: { title: 'Compare with the Copy', command: 'misslog.compareDisplaced', arguments: [target] },
    contextValue: isSure ? 'loop-displaced' : undefined,
    target,
  };
}

function noteRow(text: string): Row {
  return { label: oneLine(text, 300), tooltip: hover('Note', text), iconPath: coloured('info') };
}
