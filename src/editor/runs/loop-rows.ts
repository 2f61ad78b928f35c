import type { Messages } from '../display/messages';
import { group, type Row } from '../display/rows';
import { Owner } from '../workspace/owner';
import type { Repository } from '../workspace/repository';
import { CheckpointLenses } from './checkpoint-lenses';
import { checkpointRow } from './checkpoint-rows';
import { LiveRuns, type ShownRun } from './live-runs';
import { LoopDefinitions } from './loop-definitions';
import { loopRunRow } from './loop-run-rows';
import type { RowProvider } from './runs-view';

const SHOWN_RUNS = 30;

/** Waiting checkpoints, what can be run, and the runs. */
export class LoopRows extends Owner implements RowProvider {
  private readonly runs: LiveRuns;
  private readonly definitions: LoopDefinitions;
  private readonly lenses: CheckpointLenses;
  private all: readonly ShownRun[] = [];

  constructor(
    private readonly repository: Repository,
    messages: Messages,
  ) {
    super();
    this.runs = this.own(new LiveRuns(repository.project, messages, () => repository.refreshSoon('state')));
    this.definitions = this.own(new LoopDefinitions(repository, messages));
    this.lenses = this.own(new CheckpointLenses(repository));
  }

  update(): number {
    this.all = this.runs.read();
    const waiting = this.all.filter(({ checkpoint }) => checkpoint);
    this.definitions.update();
    this.lenses.update(waiting);
    return waiting.length;
  }

  rows(): Row[] {
    const { repository, all } = this;
    const rowOf = (shown: ShownRun) => loopRunRow(repository, shown, shown === all[0]);
    const atRest = all.filter(({ run }) => run.state !== 'running');
    const older = atRest.length > SHOWN_RUNS ? [{ label: '"misslog run --list --json" has the older ones' }] : [];
    return [
      ...all.flatMap((shown) => checkpointRow(repository, shown) ?? []),
      ...all.filter(({ run }) => run.state === 'running').map(rowOf),
      ...group('Runs of loops and flows', [...atRest.slice(0, SHOWN_RUNS).map(rowOf), ...older], atRest.length),
      ...this.definitions.rows(),
    ];
  }
}
