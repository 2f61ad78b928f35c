import { loopOf } from '../flows/runs/loop-of';
import { type Ending, ENDINGS, type Run } from '../flows/runs/run';
import { groupBy } from '../project/group-by';
import { counted } from '../project/wording';
import { median } from '../statistics/median';

const MOST_TRIES = 40;

/** One time that a loop ran to its end with an agent. */
interface Try {
  readonly at: string;
  readonly rounds: number;
  readonly ending: Ending;
}

export interface LoopRecord {
  /** A loop's own, or a flow's with its step's. */
  readonly name: string;
  /** The latest, oldest first. */
  readonly tries: readonly Try[];
  /** Of those that got to green. */
  readonly medianRounds: number | null;
}

/** Takes the latest run first. A loop that was green from the start says nothing about an agent, and is left out. */
export function loopRecords(runs: readonly Run[]): LoopRecord[] {
  const tries = runs.flatMap((run) =>
    run.visits.toReversed().flatMap((visit) => {
      const { step, startedAt: at, finishedAt, rounds, calls, state } = visit;
      const [loop, last] = [loopOf(run, visit), rounds.at(-1)];
      if (!loop || loop.kind === 'experiment' || !last || calls.length === 0 || !finishedAt) return [];
      // What a person then decides at a checkpoint is not the loop's doing.
      const isGreen = last.failures === 0 && (last.rubric ?? []).every(({ pass }) => pass);
      const ending = isGreen ? 'converged' : (ENDINGS.find((each) => each === state) ?? 'blocked');
      const name = run.flow.steps.length > 1 ? `${run.flow.name}: ${step}` : run.flow.name;
      return { name, at, rounds: rounds.length, ending };
    }),
  );
  return [...groupBy(tries, ({ name }) => name)].map(([name, all]) => {
    const latest = all.slice(0, MOST_TRIES).map(({ at, rounds, ending }): Try => ({ at, rounds, ending }));
    return { name, tries: latest.reverse(), medianRounds: medianToGreen(latest) };
  });
}

export function describeGreens(loops: readonly LoopRecord[]): string | undefined {
  const rounds = medianToGreen(loops.flatMap(({ tries }) => tries));
  return rounds === null ? undefined : `A loop that got to green took a median of ${counted(rounds, 'round')}.`;
}

function medianToGreen(tries: readonly Try[]): number | null {
  const greens = tries.flatMap(({ ending, rounds }) => (ending === 'converged' ? rounds : []));
  return greens.length > 0 ? median(greens) : null;
}
