import { spawnSync } from 'node:child_process';
import type { Scratch } from '../test/support/scratch';

export interface Contender {
  readonly name: string;
  readonly command: readonly [string, ...string[]];
  readonly input?: string;
  /** What its output must hold, so that a run which did no work is never timed. */
  readonly expect?: RegExp;
  /** Untimed, before each run. */
  readonly prepare?: () => void;
}

export const BARE_NODE: Contender = { name: 'node -e ""', command: [process.execPath, '-e', ''] };

/** Takes turns, so that a change in the machine's load falls on all alike. Prints medians as ratios to the first. */
export function compare(job: string, scratch: Scratch, contenders: readonly Contender[], rounds = 30): number[] {
  const times = contenders.map((): number[] => []);
  for (let round = -2; round < rounds; round++) {
    contenders.forEach((contender, index) => {
      const ms = run(scratch, contender);
      if (round >= 0) times[index]?.push(ms);
    });
  }
  return printMedians(
    job,
    contenders.map(({ name }) => name),
    times,
  );
}

export function printMedians(job: string, names: readonly string[], times: readonly number[][]): number[] {
  const medians = times.map((each) => each.sort((a, b) => a - b)[each.length >> 1] ?? NaN);
  console.log(`\n${job}`);
  names.forEach((name, index) => {
    const [first = NaN, own = NaN] = [medians[0], medians[index]];
    console.log(`  ${name.padEnd(34)}${own.toFixed(1).padStart(9)} ms${(own / first).toFixed(2).padStart(8)}×`);
  });
  return medians;
}

/** Gives the milliseconds that it took. */
export function run(
  { root, env }: Scratch,
  { name, command: [program, ...args], input, expect, prepare }: Contender,
): number {
  prepare?.();
  const started = performance.now();
  const { stdout, stderr } = spawnSync(program, args, { cwd: root, env, input, encoding: 'utf8', maxBuffer: 2 ** 28 });
  const ms = performance.now() - started;
  if (expect && !expect.test(stdout + stderr)) throw new Error(`${name} did not do the job:\n${stdout}${stderr}`);
  return ms;
}
