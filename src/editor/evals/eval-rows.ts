import path from 'node:path';
import * as vscode from 'vscode';
import { ofTrials } from '../../evals/results/figures';
import { agreementIn, describeAgreement, queueOf } from '../../evals/results/queue';
import { STANDING_WORDS, standingsIn } from '../../evals/results/standings';
import { summarise } from '../../evals/results/summary';
import type { Run } from '../../evals/runs/run';
import { listRuns, readRun, runsFolder } from '../../evals/runs/store';
import { readTasks, type TaskProblem } from '../../evals/tasks/read-tasks';
import type { TaskStanding } from '../../evals/tasks/standing';
import { graderLabel, type Task } from '../../evals/tasks/task';
import { messageOf } from '../../project/errors';
import { groupBy } from '../../project/group-by';
import { orNothing } from '../../project/or-nothing';
import { isInside } from '../../project/paths';
import { EVALS_PATH } from '../../project/project';
import { watchFolders, watchPaths } from '../../project/watch-folders';
import { counted, oneLine } from '../../project/wording';
import { hover } from '../display/annotations';
import type { Messages } from '../display/messages';
import { coloured } from '../display/row-icons';
import { details, failureRow, group, openAt, type Row } from '../display/rows';
import type { RowProvider } from '../runs/runs-view';
import { Owner } from '../workspace/owner';
import type { Repository } from '../workspace/repository';
import { runRow } from './eval-run-rows';

export const BLIND = "You see a trial's diff, and neither its arm nor a model's answer.";
const SHOWN_RUNS = 30;
const NO_TASKS: Row = {
  label: 'No eval tasks yet',
  description: 'make one from a miss',
  tooltip: 'An eval has an agent try a past miss again, several times before and after a change to the harness.',
};
const POLL_MS = 1000;

/** Live runs, the queue, the tasks and past runs, kept current whichever process writes them. */
export class EvalRows extends Owner implements RowProvider {
  private read: ReturnType<EvalRows['readRuns']> | undefined;
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly repository: Repository,
    messages: Messages,
  ) {
    super();
    const folder = runsFolder(repository.project);
    // Only a run's own few files are watched. Its trials would take a handle each, so a live run is polled.
    const isWanted = (file: string) =>
      isInside(file, folder) || (isInside(folder, file) && !path.relative(folder, file).includes(`${path.sep}trials`));
    const watchers = [
      watchFolders([path.dirname(folder)], isWanted, () => this.changed(), messages),
      watchPaths([path.join(repository.project.root, EVALS_PATH)], () => repository.refreshSoon('state'), messages),
    ];
    this.own({ dispose: () => watchers.map((watcher) => watcher.close()) });
    this.own({ dispose: () => clearTimeout(this.timer) });
  }

  rows(): Row[] {
    try {
      const { runs, live, queue, latest } = (this.read ??= this.readRuns());
      const older =
        runs.length > live.length + latest.length ? [{ label: '"misslog eval runs" lists the older ones' }] : [];
      const tasks = group('Eval tasks', taskRows(this.repository, runs));
      const command = { title: 'New Eval', command: 'misslog.newEval', arguments: [{ repository: this.repository }] };
      return [
        ...live,
        ...queue,
        ...(tasks.length > 0 ? tasks : [{ ...NO_TASKS, command }]),
        ...group('Eval runs', [...latest, ...older], runs.length - live.length),
      ];
    } catch (error) {
      return [failureRow(messageOf(error))];
    }
  }

  private readRuns() {
    const { repository } = this;
    const runs = listRuns(repository.project);
    const [live, ended] = [runs.filter(({ state }) => state === 'live'), runs.filter(({ state }) => state !== 'live')];
    this.poll(runs.filter(({ state }) => state !== 'finished'));
    const rowOf = (run: Run) => runRow(repository, run, summarise(run, runs));
    const latest = ended.slice(0, SHOWN_RUNS).map(rowOf);
    return { runs, live: live.map(rowOf), queue: queueRows(repository, runs), latest };
  }

  /**
   * This also finds a run whose process was killed, which changes no file. One that is not live is looked at once more,
   * as it may have been read while its folder was being filled.
   */
  private poll(unfinished: readonly Run[]): void {
    clearTimeout(this.timer);
    if (unfinished.length === 0 || this.isDisposed) return;
    this.timer = setTimeout(() => {
      const now = unfinished.map(({ id }) => orNothing(() => readRun(this.repository.project, id)));
      if (JSON.stringify(now) !== JSON.stringify(unfinished)) this.changed();
      else this.poll(unfinished.filter(({ state }) => state === 'live'));
    }, POLL_MS);
  }

  private changed(): void {
    this.read = undefined;
    this.repository.refreshSoon('state');
  }
}

function queueRows(repository: Repository, runs: readonly Run[]): Row[] {
  const [queue, agreement] = [queueOf(runs), agreementIn(runs)];
  if (queue.length + agreement.compared === 0) return [];
  const needed = queue.filter(({ isNeeded }) => isNeeded).length;
  const row = {
    label: 'Grade trials',
    description: details(
      needed > 0 && `${needed} waiting`,
      agreement.compared > 0 && `model agreed ${agreement.agreed} of ${agreement.compared}`,
      queue.length > needed && `${queue.length - needed} optional`,
    ),
    tooltip: hover('Grade trials', BLIND, describeAgreement(agreement)),
    iconPath: new vscode.ThemeIcon(needed > 0 ? 'bell-dot' : 'person'),
    command: { title: 'Grade Trials', command: 'misslog.gradeTrials', arguments: [{ repository }] },
  };
  return [row];
}

function taskRows(repository: Repository, runs: readonly Run[]): Row[] {
  const { tasks, problems } = readTasks(repository.project);
  const standings = new Map(standingsIn(runs, tasks).map((standing) => [standing.name, standing]));
  const [sound, troubled] = [new Map(tasks.map((task) => [task.name, task])), groupBy(problems, ({ task }) => task)];
  return [...new Set([...sound.keys(), ...troubled.keys()])]
    .sort()
    .map((name) => taskRow(repository, name, sound.get(name), troubled.get(name) ?? [], standings.get(name)));
}

/** A task with an error has only its problems. */
function taskRow(
  repository: Repository,
  name: string,
  task: Task | undefined,
  problems: readonly TaskProblem[],
  standing: TaskStanding | undefined,
): Row {
  const [mark, meaning] = (standing && STANDING_WORDS[standing.standing]) ?? [];
  const [{ None, Expanded }, place] = [vscode.TreeItemCollapsibleState, task ?? problems[0]];
  const iconOf = (isError: boolean) =>
    isError ? coloured('error', 'list.errorForeground') : coloured('warning', 'list.warningForeground');
  return {
    id: `${name} ${problems.length > 0}`,
    label: oneLine(name),
    description: details(
      mark,
      task?.holdout && 'held out',
      !!standing?.trials && `${standing.byStandIn ? 'a stand-in ' : ''}passed ${ofTrials(standing)}`,
      problems.length > 0 && counted(problems.length, 'problem'),
    ),
    tooltip: hover(name, task?.request, ...(task?.graders.map(graderLabel) ?? []), meaning),
    iconPath:
      problems.length > 0 || standing?.standing === 'nobody-passes' ? iconOf(!task) : new vscode.ThemeIcon('beaker'),
    command: place && openAt(repository, place.path, 1),
    contextValue: task && 'eval-task',
    target: { repository, task: name },
    collapsibleState: problems.length > 0 ? Expanded : None,
    children: () =>
      problems.map(({ message, severity, path: file, line }) => ({
        label: oneLine(message),
        iconPath: iconOf(severity === 'error'),
        command: openAt(repository, file, line),
      })),
  };
}
